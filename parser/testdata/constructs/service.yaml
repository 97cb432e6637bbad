tosca_definitions_version: tosca_simple_yaml_1_3
description: |
  One of each construct.

    It has "quotes", """three""" of them, and a back\slash"
metadata: {template_name: constructs}
repositories:
  acme: acme
imports:
  - {file: lib-files/web-types.yaml, namespace_prefix: web}
  - {file: sizes.yaml, repository: acme}
node_types:
  Cache:
    derived_from: tosca.nodes.SoftwareComponent
    version: 1.2.0
    properties:
      class: {type: string, default: lru, description: A keyword.}
      max-size: {type: scalar-unit.size, default: 64 MiB, constraints: [in_range: [1 MiB, 1 GiB]]}
      ports: {type: range, default: [7000, 7010]}
      tags: {type: list, required: false, entry_schema: {type: string, constraints: [min_length: 1]}}
      limits: {type: Limits, default: {files: 10}}
      level: {type: Level, default: 3, status: experimental}
    attributes:
      hits: {type: integer}
    capabilities:
      endpoint: tosca.capabilities.Endpoint
    requirements:
      - standby:
          capability: tosca.capabilities.Compute
          node: tosca.nodes.Compute
          relationship: tosca.relationships.DependsOn
          occurrences: [0, 1]
          node_filter:
            capabilities:
              - host: {properties: [mem_size: {greater_or_equal: 1 GiB}]}
      - peer: {capability: tosca.capabilities.Endpoint, node: Cache, occurrences: [0, 3]}
topology_template:
  inputs:
    site-name: {type: string, default: "a \"b\" 'c'\té"}
    ratio: {type: float, default: 1}
  relationship_templates:
    mount: {type: tosca.relationships.AttachesTo, properties: {location: /srv}}
  node_templates:
    site:
      type: web:Site
      description: Named before what it needs.
      properties: {title: {get_input: site-name}}
      requirements:
        - host: 1st-server
        - cache:
            node: cache
            capability: endpoint
            relationship:
              type: tosca.relationships.ConnectsTo
              interfaces: {Configure: {operations: {pre_configure_source: lib-files/run.sh}}}
      artifacts:
        page.html: {type: tosca.artifacts.File, file: lib-files/run.sh, deploy_path: /srv/page.html}
      interfaces:
        Standard:
          operations:
            start:
              implementation: {primary: lib-files/run.sh, timeout: 30}
              inputs: {MODE: 0755, max-age: 1.10, RATIO: {get_input: ratio}}
    1st-server:
      type: tosca.nodes.Compute
      capabilities:
        host: {properties: {num_cpus: 2, mem_size: 2 GiB, disk_size: 10gb}}
        os: {properties: {distribution: ubuntu, version: 24.10}}
      requirements:
        - local_storage: {node: disk, relationship: mount}
    disk: {type: tosca.nodes.Storage.BlockStorage, properties: {size: 1 GiB}}
    cache:
      type: Cache
      properties: {class: lfu, limits: {files: 20}}
      capabilities: {endpoint: {properties: {port: 7000}}}
      requirements: [host: 1st-server]
  groups:
    servers: {type: tosca.groups.Root, members: [1st-server]}
  policies:
    - near: {type: tosca.policies.Placement, targets: [servers], triggers: {moved: {event: moved}}}
  outputs:
    address: {description: Where it is., value: {get_attribute: [1st-server, private_address]}}
