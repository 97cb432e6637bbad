tosca_definitions_version: tosca_simple_yaml_1_3
interface_types:
  acme.interfaces.Backup:
    derived_from: tosca.interfaces.Root
    inputs:
      keep: {type: integer, default: 7}
    operations:
      save: {description: Makes a copy.}
node_types:
  Site:
    derived_from: tosca.nodes.SoftwareComponent
    description: A web site.
    properties:
      title: {type: string}
    requirements:
      - cache: {capability: tosca.capabilities.Endpoint, relationship: tosca.relationships.ConnectsTo, occurrences: [0, 1]}
    artifacts:
      installer: {type: tosca.artifacts.Implementation.Bash, file: run.sh}
    interfaces:
      Standard:
        inputs:
          MODE: {type: string, default: 0644}
          TITLE: {type: string, default: {get_property: [SELF, title]}}
        operations:
          create: installer
      Backup:
        type: acme.interfaces.Backup
        operations:
          save: run.sh
