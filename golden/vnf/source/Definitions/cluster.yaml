tosca_definitions_version: tosca_simple_yaml_1_3
imports: [types.yaml]

topology_template:
  substitution_mappings:
    node_type: example.Gateway
    substitution_filter:
      properties: [flavour_id: {equal: cluster}]
    requirements: {virtual_link: [access, virtual_link]}

  node_templates:
    controller:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: controller
        description: Holds the sessions.
        vdu_profile: {min_number_of_instances: 1, max_number_of_instances: 1}
        boot_data:
          content_or_file_data:
            content: |
              #cloud-config
              hostname: controller
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: {num_virtual_cpu: 1}
            virtual_memory: {virtual_mem_size: 2 GiB}
      requirements:
        - virtual_storage: system
        - virtual_storage: sessions
    system:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: {size_of_storage: 10 GiB}
        sw_image_data: {name: controller-2.4, version: "2.4"}
    sessions:
      type: tosca.nodes.nfv.Vdu.VirtualBlockStorage
      properties:
        virtual_block_storage_data: {size_of_storage: 50 GiB}
    worker:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: worker
        description: Forwards packets.
        vdu_profile: {min_number_of_instances: 1, max_number_of_instances: 5}
      artifacts:
        image:
          type: tosca.artifacts.nfv.SwImage
          file: ../Files/worker.qcow2
          properties: {name: worker-2.4, version: "2.4", disk_format: qcow2, min_disk: 8 GiB}
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: {num_virtual_cpu: 2}
            virtual_memory: {virtual_mem_size: 4 GiB}

    access:
      type: tosca.nodes.nfv.VduCp
      properties: {layer_protocols: [ipv4], order: 1}
      requirements: [virtual_binding: controller]
    controller_port:
      type: tosca.nodes.nfv.VduCp
      properties:
        layer_protocols: [ipv4]
        order: 0
        protocol:
          - associated_layer_protocol: ipv4
            address_data:
              - address_type: ip_address
                l3_address_data: {ip_address_assignment: false, floating_ip_activated: false, fixed_ip_address: [10.8.0.10]}
      requirements: [virtual_binding: controller, virtual_link: backplane]
    worker_port:
      type: tosca.nodes.nfv.VduCp
      properties: {layer_protocols: [ipv4]}
      requirements: [virtual_binding: worker, virtual_link: backplane]
    backplane:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: {layer_protocols: [ipv4]}
        vl_profile:
          max_bitrate_requirements: {root: 1000000000}
          min_bitrate_requirements: {root: 10000000}
          virtual_link_protocol_data:
            - associated_layer_protocol: ipv4
              l3_protocol_data:
                ip_version: ipv4
                cidr: 10.8.0.0/24
                ip_allocation_pools: [{start_ip_address: 10.8.0.100, end_ip_address: 10.8.0.199}]

  policies:
    - aspects:
        type: tosca.policies.nfv.ScalingAspects
        properties:
          aspects:
            traffic: {name: traffic, description: More workers., max_scale_level: 2, step_deltas: [pair]}
    - first_worker:
        type: tosca.policies.nfv.VduInitialDelta
        targets: [worker]
        properties: {initial_delta: {number_of_instances: 1}}
    - more_workers:
        type: tosca.policies.nfv.VduScalingAspectDeltas
        targets: [worker]
        properties:
          aspect: traffic
          deltas: {pair: {number_of_instances: 2}}
    - levels:
        type: tosca.policies.nfv.InstantiationLevels
        properties:
          default_level: town
          levels:
            lab: {description: One worker., scale_info: {traffic: {scale_level: 0}}}
            town: {description: Three workers., scale_info: {traffic: {scale_level: 1}}}
            city: {description: Five workers., scale_info: {traffic: {scale_level: 2}}}
    - spread:
        type: tosca.policies.nfv.AntiAffinityRule
        targets: [worker]
        properties: {scope: nfvi_node}
    - signalling:
        type: tosca.policies.nfv.SecurityGroupRule
        targets: [access]
        properties: {protocol: udp, port_range_min: 2123, port_range_max: 2123}
