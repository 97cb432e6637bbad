tosca_definitions_version: tosca_2_0

description: An abstract cache, replaced by one of two templates, and a worker whose host only a filter describes.

imports:
  - profile: org.oasis-open.simple:2.0
  - types.yaml

service_template:
  inputs:
    cache_port: {type: integer, default: 6379}

  node_templates:
    cache:
      type: Cache
      directives: [substitute]
      properties:
        durable: false
        port: {$get_input: cache_port}

    worker:
      type: Worker
      requirements:
        - cache: cache
        - host:
            node_filter:
              $and:
                - $greater_or_equal: [{$get_property: [SELF, CAPABILITY, num_cpus]}, 2]
                - $greater_or_equal: [{$get_property: [SELF, CAPABILITY, mem_size]}, 2 GiB]
      interfaces:
        Standard:
          operations:
            start:
              implementation: scripts/worker.sh
              inputs:
                CACHE: {$concat: [{$get_attribute: [cache, address]}, ":", {$get_property: [cache, port]}]}

  outputs:
    cache_address:
      value: {$get_attribute: [cache, address]}
