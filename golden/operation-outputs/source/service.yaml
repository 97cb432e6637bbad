tosca_definitions_version: tosca_simple_yaml_1_3

description: One script computes a value that another on the same server reads.

topology_template:
  node_templates:
    machine:
      type: tosca.nodes.Compute
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}

    issuer:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: machine
      interfaces:
        Standard:
          operations:
            create: issue.sh

    reader:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: machine
        - dependency: issuer
      interfaces:
        Standard:
          operations:
            create:
              implementation: read.sh
              inputs:
                SERIAL: {get_operation_output: [issuer, Standard, create, SERIAL]}
