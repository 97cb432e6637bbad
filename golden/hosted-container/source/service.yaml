tosca_definitions_version: tosca_simple_yaml_1_3

description: A container image that runs on a server, with two files of its own.

artifact_types:
  example.ContainerImage:
    derived_from: tosca.artifacts.Deployment.Image

node_types:
  example.Service:
    derived_from: tosca.nodes.Container.Application
    capabilities:
      http: tosca.capabilities.Endpoint

topology_template:
  inputs:
    greeting:
      type: string
      default: Hello

  node_templates:
    machine:
      type: tosca.nodes.Compute
      capabilities:
        os:
          properties: {type: linux, distribution: debian, version: "12.0"}

    runtime:
      type: tosca.nodes.Container.Runtime
      requirements:
        - host: machine

    site:
      type: example.Service
      capabilities:
        http:
          properties: {protocol: http, port: 80}
      requirements:
        - host: runtime
      artifacts:
        image: {type: example.ContainerImage, file: "nginx:1.27"}
        settings: {type: tosca.artifacts.File, file: files/default.conf, deploy_path: /etc/nginx/conf.d/}
        page: {type: tosca.artifacts.File, file: files/index.html}
      interfaces:
        Standard:
          operations:
            create:
              implementation: image
              inputs:
                GREETING: {get_input: greeting}
                PAGE: {get_artifact: [SELF, page]}
