tosca_definitions_version: tosca_simple_yaml_1_3

description: Cells of one head and several workers, and a monitor that knows every worker.

policy_types:
  example.Count:
    derived_from: tosca.policies.Scaling
    properties:
      default_instances: {type: integer}

topology_template:
  inputs:
    cells:
      type: integer
      default: 2
    note:
      type: string
      default: "%index% stays"

  node_templates:
    head: &server
      type: tosca.nodes.Compute
      capabilities:
        os: &debian
          properties: {type: linux, distribution: debian, version: "12.0"}
    watcher: *server

    worker:
      type: tosca.nodes.Compute
      capabilities:
        os: *debian
        scalable:
          properties: {min_instances: 1, max_instances: 3, default_instances: 3}

    agent:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: worker
      interfaces:
        Standard:
          operations:
            start:
              implementation: show.sh
              inputs:
                PEERS: {get_attribute: [head, private_address]}
                NOTE: {get_input: note}

    monitor:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: watcher
      interfaces:
        Standard:
          operations:
            start:
              implementation: show.sh
              inputs:
                PEERS: {get_attribute: [worker, private_address]}
                NOTE: {get_input: note}

  groups:
    cell:
      type: tosca.groups.Root
      members: [head, worker]

  policies:
    - cell_count:
        type: example.Count
        targets: [cell]
        properties:
          default_instances: {get_input: cells}

  outputs:
    heads:
      value: {get_attribute: [head, private_address]}
    workers:
      value: {get_attribute: [worker, private_address]}
