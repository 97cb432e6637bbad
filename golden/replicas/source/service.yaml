tosca_definitions_version: tosca_2_0

metadata: {template_name: replicas}

description: Containers whose instances differ by their index, and by their entry in a pool.

imports:
  - profile: org.oasis-open.simple:2.0

artifact_types:
  ContainerImage:
    derived_from: Deployment.Image

node_types:
  Worker:
    derived_from: Root

service_template:
  inputs:
    regions:
      type: list
      entry_schema: string
      default: [north, south, east]

  node_templates:
    numbered:
      type: Worker
      count: 3
      artifacts:
        image: {type: ContainerImage, file: "images.example.com/worker:1"}
      interfaces:
        Standard:
          operations:
            create:
              inputs:
                SHARD: {$concat: [shard-, $node_index]}

    pooled:
      type: Worker
      count: 2
      artifacts:
        image: {type: ContainerImage, file: "images.example.com/worker:1"}
      interfaces:
        Standard:
          operations:
            create:
              inputs:
                REGION: {$get_input: [regions, $node_index]}
