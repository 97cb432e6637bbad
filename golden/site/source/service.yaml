tosca_definitions_version: tosca_simple_yaml_1_3

description: Servers whose sizes, images, key and way out come from a site file.

topology_template:
  node_templates:
    small:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: 1, mem_size: 1 GiB}
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}

    large:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: {num_cpus: 2, mem_size: 6 GB, disk_size: 40 GB}
        os:
          properties: {type: linux, distribution: ubuntu, version: "24.04"}

  outputs:
    address:
      value: {get_attribute: [small, public_address]}
