tosca_definitions_version: tosca_simple_yaml_1_3

description: Inputs of every kind, with constraints, that stay open until deployment.

data_types:
  example.Owner:
    derived_from: tosca.datatypes.Root
    properties:
      name:
        type: string
        constraints:
          - min_length: 2
      team: {type: string, default: platform}

topology_template:
  inputs:
    stage:
      type: string
      description: Where this runs.
      default: test
      constraints:
        - valid_values: [test, live]
    label:
      type: string
      default: ab
      constraints:
        - pattern: "a|ab|[0-9]+"
    workers:
      type: integer
      default: 4
      constraints:
        - greater_than: 0
        - less_or_equal: 16
    share:
      type: float
      default: 0.5
      constraints:
        - less_than: 1.0
    verbose:
      type: boolean
      default: false
    zones:
      type: list
      entry_schema: {type: string}
      default: ["a,b", "no"]
      constraints:
        - min_length: 1
    owner:
      type: example.Owner
      default: {name: ops}
    disk:
      type: scalar-unit.size
      default: 10 GB
      constraints:
        - less_or_equal: 1 TiB
    retries:
      type: integer
      required: false
      constraints:
        - in_range: [1, 5]
    api_token:
      type: string
      constraints:
        - min_length: 8

  node_templates:
    machine:
      type: tosca.nodes.Compute
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}
      requirements:
        - local_storage:
            node: disk
            relationship:
              type: tosca.relationships.AttachesTo
              properties: {location: /srv/data}

    disk:
      type: tosca.nodes.Storage.BlockStorage
      properties:
        name: data
        size: {get_input: disk}

    app:
      type: tosca.nodes.SoftwareComponent
      requirements:
        - host: machine
      interfaces:
        Standard:
          operations:
            create:
              implementation: show.sh
              inputs:
                NAME: {concat: [{get_input: label}, "-", {get_input: stage}]}
                WORKERS: {get_input: workers}
                SHARE: {get_input: share}
                VERBOSE: {get_input: verbose}
                ZONES: {get_input: zones}
                TEAM: {get_input: [owner, team]}
                RETRIES: {get_input: retries}
                TOKEN: {get_input: api_token}

  outputs:
    first_zone:
      value: {get_input: [zones, 0]}
