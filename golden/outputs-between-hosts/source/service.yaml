tosca_definitions_version: tosca_simple_yaml_1_3

description: A value that one server computes goes to another and into an output, which takes Heat's agents.

topology_template:
  node_templates:
    authority: &server
      type: tosca.nodes.Compute
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}
    client: *server

    issuer:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: authority
      interfaces:
        Standard:
          operations:
            create: issue.sh
            stop: stop.sh

    reader:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: client
        - dependency: issuer
      interfaces:
        Standard:
          operations:
            create:
              implementation: read.sh
              inputs:
                SERIAL: {get_operation_output: [issuer, Standard, create, SERIAL]}
            stop: stop.sh

  outputs:
    serial:
      value: {get_operation_output: [issuer, Standard, create, SERIAL]}
