tosca_definitions_version: tosca_simple_yaml_1_3
imports: [types.yaml]

topology_template:
  substitution_mappings:
    node_type: example.Gateway
    properties: {flavour_id: single}
    requirements: {virtual_link: [access, virtual_link]}
  node_templates:
    gateway:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: gateway
        description: Everything on one machine.
        vdu_profile: {min_number_of_instances: 1, max_number_of_instances: 1}
        sw_image_data: {name: gateway-2.4}
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: {num_virtual_cpu: 2}
            virtual_memory: {virtual_mem_size: 4 GiB}
    access:
      type: tosca.nodes.nfv.VduCp
      properties: {layer_protocols: [ipv4]}
      requirements: [virtual_binding: gateway]
