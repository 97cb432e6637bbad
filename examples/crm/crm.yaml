tosca_definitions_version: tosca_simple_yaml_1_3

metadata:
  template_name: crm
  template_author: tosca-translate
  template_version: 1.0.0

description: A CRM application. Each tier is a template of its own, which substitutes the node here.

imports:
  - types.yaml

topology_template:
  inputs:
    web_instances:
      type: integer
      description: How many web servers to run.
      default: 2
      constraints:
        - in_range: [1, 8]
    db_password:
      type: string
      description: Password of the application's database user.

  node_templates:
    web:
      type: crm.nodes.WebTier
      directives: [substitute]
      properties:
        instances: {get_input: web_instances}
        database_password: {get_input: db_password}
      requirements:
        - database: data

    data:
      type: crm.nodes.DatabaseTier
      directives: [substitute]
      properties:
        password: {get_input: db_password}

  outputs:
    url:
      description: Where the application answers.
      value: {concat: ["http://", {get_attribute: [web, address]}, "/"]}
