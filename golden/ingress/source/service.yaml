tosca_definitions_version: tosca_simple_yaml_1_3

metadata: {template_name: ingress}

description: Two versions of a site behind one load balancer, and an API that is public by itself.

artifact_types:
  demo.artifacts.ContainerImage:
    derived_from: tosca.artifacts.Deployment.Image

node_types:
  demo.nodes.Site:
    derived_from: tosca.nodes.Root
    capabilities:
      endpoint: tosca.capabilities.Endpoint

topology_template:
  node_templates:
    blue:
      type: demo.nodes.Site
      artifacts:
        image: {type: demo.artifacts.ContainerImage, file: "images.example.com/site:1"}
      capabilities:
        endpoint:
          properties: {protocol: http, port: 8080}

    green:
      type: demo.nodes.Site
      artifacts:
        image: {type: demo.artifacts.ContainerImage, file: "images.example.com/site:2"}
      capabilities:
        endpoint:
          properties: {protocol: http, port: 9090}

    api:
      type: demo.nodes.Site
      artifacts:
        image: {type: demo.artifacts.ContainerImage, file: "images.example.com/api:1"}
      capabilities:
        endpoint:
          properties: {protocol: http, port: 8000, url_path: /api, network_name: PUBLIC}

    door:
      type: tosca.nodes.LoadBalancer
      capabilities:
        client:
          properties: {protocol: http, port: 80}
      requirements:
        - application: {node: blue, capability: endpoint}
        - application: {node: green, capability: endpoint}

  outputs:
    url:
      value: {concat: ["http://", {get_attribute: [door, client, ip_address]}, "/"]}
