tosca_definitions_version: tosca_2_0

imports:
  - profile: org.oasis-open.simple:2.0
  - types.yaml

service_template:
  substitution_mappings:
    node_type: Cache
    substitution_filter: {$not: [{$get_property: [SELF, durable]}]}
    properties: {port: port}
    attributes: {address: address}
    capabilities: {service: [daemon, service]}

  inputs:
    port: {type: integer}

  node_templates:
    server:
      type: Compute
      capabilities:
        host:
          properties: {num_cpus: 1, mem_size: 4 GiB}

    daemon:
      type: Daemon
      requirements:
        - host: server
      capabilities:
        service:
          properties: {port: {$get_input: port}}
      interfaces:
        Standard:
          operations:
            start:
              implementation: scripts/cache.sh
              inputs: {PORT: {$get_input: port}}

  outputs:
    address:
      value: {$get_attribute: [server, private_address]}
