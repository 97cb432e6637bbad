# The normative types of the TOSCA Simple Profile. Each section is merged into
# those before it: maps key by key, a null removes, anything else replaces.
# Every type stands under its 1.3 name and in the 1.3 grammar; names.go adds the
# other names. docs/profiles.md lists where this departs from the specifications.

"1.0":
  tosca_definitions_version: tosca_simple_yaml_1_3
  data_types:
    tosca.datatypes.Root: {}
    tosca.datatypes.Credential:
      derived_from: tosca.datatypes.Root
      properties:
        protocol: &text {type: string, required: false}
        token_type: {type: string, default: password}
        token: &string {type: string}
        keys: {type: map, required: false, entry_schema: *string}
        user: *text
    tosca.datatypes.network.NetworkInfo:
      derived_from: tosca.datatypes.Root
      properties:
        network_name: *string
        network_id: *string
        addresses: &strings {type: list, entry_schema: *string}
    tosca.datatypes.network.PortInfo:
      derived_from: tosca.datatypes.Root
      properties: {port_name: *string, port_id: *string, network_id: *string, mac_address: *string, addresses: *strings}
    tosca.datatypes.network.PortDef:
      derived_from: integer
      constraints: &port_bounds [in_range: [1, 65535]]
    tosca.datatypes.network.PortSpec:
      derived_from: tosca.datatypes.Root
      properties:
        protocol: {type: string, default: tcp, constraints: [valid_values: [udp, tcp, igmp]]}
        source: &port {type: tosca.datatypes.network.PortDef, required: false}
        source_range: &port_range {type: range, required: false, constraints: *port_bounds}
        target: *port
        target_range: *port_range

  artifact_types:
    tosca.artifacts.Root: {}
    tosca.artifacts.File: &artifact {derived_from: tosca.artifacts.Root}
    tosca.artifacts.Deployment: *artifact
    tosca.artifacts.Deployment.Image: {derived_from: tosca.artifacts.Deployment}
    tosca.artifacts.Deployment.Image.VM: &image {derived_from: tosca.artifacts.Deployment.Image}
    tosca.artifacts.Implementation: *artifact
    tosca.artifacts.Implementation.Bash: {derived_from: tosca.artifacts.Implementation, mime_type: application/x-sh, file_ext: [sh]}
    tosca.artifacts.Implementation.Python: {derived_from: tosca.artifacts.Implementation, mime_type: application/x-python, file_ext: [py]}

  capability_types:
    tosca.capabilities.Root: {}
    tosca.capabilities.Node: &capability {derived_from: tosca.capabilities.Root}
    tosca.capabilities.Container:
      derived_from: tosca.capabilities.Root
      properties: &resources
        num_cpus: {type: integer, required: false, constraints: [greater_or_equal: 1]}
        cpu_frequency: {type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz]}
        disk_size: &size {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB]}
        mem_size: *size
    tosca.capabilities.Endpoint:
      derived_from: tosca.capabilities.Root
      properties:
        protocol: {type: string, default: tcp}
        port: *port
        secure: &off {type: boolean, required: false, default: false}
        url_path: *text
        port_name: *text
        network_name: {type: string, required: false, default: PRIVATE}
        initiator: {type: string, required: false, default: source, constraints: [valid_values: [source, target, peer]]}
        ports: {type: map, required: false, constraints: [min_length: 1], entry_schema: {type: tosca.datatypes.network.PortSpec}}
      attributes: {ip_address: *string}
    tosca.capabilities.Endpoint.Public:
      derived_from: tosca.capabilities.Endpoint
      properties:
        network_name: {type: string, default: PUBLIC, constraints: [equal: PUBLIC]}
        floating: *off
        dns_name: *text
    tosca.capabilities.Endpoint.Admin:
      derived_from: tosca.capabilities.Endpoint
      properties:
        secure: {type: boolean, default: true, constraints: [equal: true]}
    tosca.capabilities.Endpoint.Database: {derived_from: tosca.capabilities.Endpoint}
    tosca.capabilities.Attachment: *capability
    tosca.capabilities.OperatingSystem:
      derived_from: tosca.capabilities.Root
      properties: {architecture: *text, type: *text, distribution: *text, version: &version {type: version, required: false}}
    tosca.capabilities.Scalable:
      derived_from: tosca.capabilities.Root
      properties:
        min_instances: {type: integer, default: 1}
        max_instances: {type: integer, default: 1}
        default_instances: &number {type: integer, required: false}
    tosca.capabilities.network.Bindable: {derived_from: tosca.capabilities.Node}
    tosca.capabilities.network.Linkable: {derived_from: tosca.capabilities.Node}

  interface_types:
    tosca.interfaces.Root: {}
    tosca.interfaces.node.lifecycle.Standard:
      derived_from: tosca.interfaces.Root
      operations: {create: {}, configure: {}, start: {}, stop: {}, delete: {}}
    tosca.interfaces.relationship.Configure:
      derived_from: tosca.interfaces.Root
      operations:
        pre_configure_source: {}
        pre_configure_target: {}
        post_configure_source: {}
        post_configure_target: {}
        add_target: {}
        add_source: {}
        target_changed: {}
        remove_target: {}
        remove_source: {}

  relationship_types:
    tosca.relationships.Root:
      attributes: &identity {tosca_id: *string, tosca_name: *string, state: *string}
      interfaces: {Configure: {type: tosca.interfaces.relationship.Configure}}
    tosca.relationships.DependsOn: {derived_from: tosca.relationships.Root, valid_target_types: [tosca.capabilities.Node]}
    tosca.relationships.HostedOn: {derived_from: tosca.relationships.Root, valid_target_types: [tosca.capabilities.Container]}
    tosca.relationships.ConnectsTo:
      derived_from: tosca.relationships.Root
      valid_target_types: [tosca.capabilities.Endpoint]
      properties: {credential: &credential {type: tosca.datatypes.Credential, required: false}}
    tosca.relationships.AttachesTo:
      derived_from: tosca.relationships.Root
      valid_target_types: [tosca.capabilities.Attachment]
      properties:
        location: {type: string, constraints: [min_length: 1]}
        device: *text
    tosca.relationships.RoutesTo: {derived_from: tosca.relationships.ConnectsTo, valid_target_types: [tosca.capabilities.Endpoint]}
    tosca.relationships.network.LinksTo: {derived_from: tosca.relationships.DependsOn, valid_target_types: [tosca.capabilities.network.Linkable]}
    tosca.relationships.network.BindsTo: {derived_from: tosca.relationships.DependsOn, valid_target_types: [tosca.capabilities.network.Bindable]}

  node_types:
    tosca.nodes.Root:
      attributes: *identity
      capabilities: {feature: {type: tosca.capabilities.Node}}
      requirements:
        - dependency: {capability: tosca.capabilities.Node, node: tosca.nodes.Root, relationship: tosca.relationships.DependsOn, occurrences: &any [0, UNBOUNDED]}
      interfaces: &standard {Standard: {type: tosca.interfaces.node.lifecycle.Standard}}
    tosca.nodes.Compute:
      derived_from: tosca.nodes.Root
      attributes:
        private_address: *string
        public_address: *string
        networks: {type: map, entry_schema: {type: tosca.datatypes.network.NetworkInfo}}
        ports: {type: map, entry_schema: {type: tosca.datatypes.network.PortInfo}}
      capabilities:
        host: {type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.SoftwareComponent]}
        endpoint: &admin {type: tosca.capabilities.Endpoint.Admin}
        os: {type: tosca.capabilities.OperatingSystem}
        scalable: &scalable {type: tosca.capabilities.Scalable}
        binding: {type: tosca.capabilities.network.Bindable}
      requirements:
        - local_storage: {capability: tosca.capabilities.Attachment, node: tosca.nodes.Storage.BlockStorage, relationship: tosca.relationships.AttachesTo, occurrences: *any}
    tosca.nodes.SoftwareComponent:
      derived_from: tosca.nodes.Root
      properties: {component_version: *version, admin_credential: *credential}
      requirements:
        - host: &on_compute {capability: tosca.capabilities.Container, node: tosca.nodes.Compute, relationship: tosca.relationships.HostedOn}
    tosca.nodes.WebServer:
      derived_from: tosca.nodes.SoftwareComponent
      capabilities:
        data_endpoint: &endpoint {type: tosca.capabilities.Endpoint}
        admin_endpoint: *admin
        host: {type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.WebApplication]}
    tosca.nodes.WebApplication:
      derived_from: tosca.nodes.Root
      properties: {context_root: *text}
      capabilities: {app_endpoint: *endpoint}
      requirements:
        - host: &on_web_server {<<: *on_compute, node: tosca.nodes.WebServer}
    tosca.nodes.DBMS:
      derived_from: tosca.nodes.SoftwareComponent
      properties: {root_password: *text, port: *number}
      capabilities:
        host: {type: tosca.capabilities.Container, valid_source_types: [tosca.nodes.Database]}
    tosca.nodes.Database:
      derived_from: tosca.nodes.Root
      properties: {name: *string, port: *number, user: *text, password: *text}
      capabilities: {database_endpoint: {type: tosca.capabilities.Endpoint.Database}}
      requirements:
        - host: &on_dbms {<<: *on_compute, node: tosca.nodes.DBMS}
    tosca.nodes.Storage.ObjectStorage:
      derived_from: tosca.nodes.Root
      properties: {name: *string, size: *size, maxsize: *size}
      capabilities: {storage_endpoint: *endpoint}
    tosca.nodes.Storage.BlockStorage:
      derived_from: tosca.nodes.Root
      properties:
        size: {type: scalar-unit.size, constraints: [greater_or_equal: 1 MB]}
        volume_id: *text
        snapshot_id: *text
      capabilities: {attachment: {type: tosca.capabilities.Attachment}}
    tosca.nodes.Container.Runtime:
      derived_from: tosca.nodes.SoftwareComponent
      capabilities: {host: {type: tosca.capabilities.Container}, scalable: *scalable}
    tosca.nodes.Container.Application:
      derived_from: tosca.nodes.Root
      requirements:
        - host: &on_runtime {<<: *on_compute, node: tosca.nodes.Container.Runtime}
    tosca.nodes.LoadBalancer:
      derived_from: tosca.nodes.Root
      properties: {algorithm: *text}
      capabilities: {client: {type: tosca.capabilities.Endpoint.Public, occurrences: *any}}
      requirements:
        - application: {capability: tosca.capabilities.Endpoint, relationship: tosca.relationships.RoutesTo, occurrences: *any}
    tosca.nodes.network.Network:
      derived_from: tosca.nodes.Root
      properties:
        ip_version: {type: integer, required: false, default: 4, constraints: [valid_values: [4, 6]]}
        cidr: *text
        start_ip: *text
        end_ip: *text
        gateway_ip: *text
        network_name: *text
        network_id: *text
        segmentation_id: *text
        network_type: *text
        physical_network: *text
        dhcp_enabled: {type: boolean, required: false, default: true}
      capabilities: {link: {type: tosca.capabilities.network.Linkable}}
    tosca.nodes.network.Port:
      derived_from: tosca.nodes.Root
      properties:
        ip_address: *text
        order: {type: integer, default: 0, constraints: [greater_or_equal: 0]}
        is_default: *off
        ip_range_start: *text
        ip_range_end: *text
      attributes: {ip_address: *string}
      requirements:
        - link: &link {capability: tosca.capabilities.network.Linkable, relationship: tosca.relationships.network.LinksTo}
        - binding: &binding {capability: tosca.capabilities.network.Bindable, relationship: tosca.relationships.network.BindsTo}

  group_types:
    tosca.groups.Root: {interfaces: *standard}

  policy_types:
    tosca.policies.Root: {}
    tosca.policies.Placement: &policy {derived_from: tosca.policies.Root}
    tosca.policies.Scaling: *policy
    tosca.policies.Update: *policy
    tosca.policies.Performance: *policy

"1.1":
  data_types:
    tosca.datatypes.TimeInterval:
      derived_from: tosca.datatypes.Root
      properties: {start_time: {type: timestamp}, end_time: {type: timestamp}}
  capability_types:
    tosca.capabilities.Compute:
      derived_from: tosca.capabilities.Root
      properties: {name: *text, <<: *resources}
    tosca.capabilities.Container: {derived_from: tosca.capabilities.Compute, properties: null}
    tosca.capabilities.Network: &named {derived_from: tosca.capabilities.Root, properties: {name: *text}}
    tosca.capabilities.Storage: *named
  node_types:
    tosca.nodes.Container.Application:
      requirements:
        - host: *on_runtime
        - storage: {capability: tosca.capabilities.Storage, occurrences: *any}
        - network: {capability: tosca.capabilities.Endpoint, occurrences: *any}

"1.2":
  data_types:
    tosca.datatypes.json: {derived_from: string}
    tosca.datatypes.xml: {derived_from: string}
  capability_types:
    tosca.capabilities.Container: *capability
    tosca.capabilities.Compute: {derived_from: tosca.capabilities.Container}
  node_types:
    tosca.nodes.Abstract.Compute:
      derived_from: tosca.nodes.Root
      capabilities: &compute_host {host: {type: tosca.capabilities.Compute}}
    tosca.nodes.Compute: {derived_from: tosca.nodes.Abstract.Compute, capabilities: *compute_host}
    tosca.nodes.WebServer: {capabilities: *compute_host}
    tosca.nodes.DBMS: {capabilities: *compute_host}
    tosca.nodes.Container.Runtime: {capabilities: *compute_host}
    tosca.nodes.Abstract.Storage:
      derived_from: tosca.nodes.Root
      properties: {name: *text, size: *size}
    tosca.nodes.Storage.ObjectStorage:
      derived_from: tosca.nodes.Abstract.Storage
      properties: {name: {required: true}, size: null}
    tosca.nodes.Storage.BlockStorage:
      derived_from: tosca.nodes.Abstract.Storage
      properties: {size: {default: 1 MB}}

"1.3":
  artifact_types:
    tosca.artifacts.template: *artifact
  group_types:
    tosca.groups.Root: {interfaces: null}

# org.oasis-open.simple:2.0. Scalars are defined by 1.3's, so that both lower alike.
"2.0":
  data_types:
    tosca.datatypes.Size: {derived_from: scalar-unit.size}
    tosca.datatypes.Time: {derived_from: scalar-unit.time}
    tosca.datatypes.Frequency: {derived_from: scalar-unit.frequency}
    tosca.datatypes.Bitrate: {derived_from: scalar-unit.bitrate}
  artifact_types:
    tosca.artifacts.template: null
  capability_types:
    tosca.capabilities.Endpoint.Public: {properties: {network_name: {constraints: null}}}
    tosca.capabilities.Endpoint.Admin: {properties: {secure: {constraints: null}}}
    tosca.capabilities.Storage: null
  interface_types:
    tosca.interfaces.node.lifecycle.Standard: {operations: {modify: {}}}
  node_types:
    tosca.nodes.SoftwareComponent: {requirements: [host: {<<: *on_compute, occurrences: [0, 1]}]}
    tosca.nodes.WebApplication: {requirements: [host: {<<: *on_web_server, occurrences: *any}]}
    tosca.nodes.Database: {requirements: [host: {<<: *on_dbms, occurrences: *any}]}
    tosca.nodes.Container.Application: {requirements: [host: {<<: *on_runtime, occurrences: *any}]}
    tosca.nodes.Storage.BlockStorage: {properties: {size: {required: false, default: null}}}
    tosca.nodes.network.Port: {requirements: [link: {<<: *link, occurrences: *any}, binding: {<<: *binding, occurrences: *any}]}

# Not normative, but used without a definition: by the specifications' examples,
# or by files written for OpenStack's parser. They lie beneath every 1.x version.
customary:
  artifact_types:
    tosca.artifacts.Deployment.Image.Container.Docker: *image
    tosca.artifacts.Deployment.Image.VM.ISO: {derived_from: tosca.artifacts.Deployment.Image.VM, mime_type: application/octet-stream, file_ext: [iso]}
    tosca.artifacts.Deployment.Image.VM.QCOW2: {derived_from: tosca.artifacts.Deployment.Image.VM, mime_type: application/octet-stream, file_ext: [qcow2]}
    tosca.artifacts.template: *artifact
    tosca.artifacts.template.Jinja2: {derived_from: tosca.artifacts.template}
    tosca.artifacts.template.Twig: {derived_from: tosca.artifacts.template}
  capability_types:
    tosca.capabilities.Container.Docker:
      derived_from: tosca.capabilities.Container
      properties:
        version: {type: list, required: false, entry_schema: {type: version}}
        publish_all: *off
        publish_ports: &port_specs {type: list, required: false, entry_schema: {type: tosca.datatypes.network.PortSpec}}
        expose_ports: *port_specs
        volumes: {<<: *strings, required: false}
        host_id: *text
        volume_id: *text
  node_types:
    tosca.nodes.Container.Application.Docker: {derived_from: tosca.nodes.Container.Application}
    tosca.nodes.Container.Runtime.Docker:
      derived_from: tosca.nodes.Container.Runtime
      capabilities: {host: {type: tosca.capabilities.Container.Docker}}
    tosca.nodes.DBMS.MySQL:
      derived_from: tosca.nodes.DBMS
      properties: {port: {default: 3306}, root_password: {required: true}}
    tosca.nodes.Database.MySQL:
      derived_from: tosca.nodes.Database
      requirements: [host: {node: tosca.nodes.DBMS.MySQL}]
    tosca.nodes.WebServer.Apache: {derived_from: tosca.nodes.WebServer}
    tosca.nodes.WebServer.Nodejs: {derived_from: tosca.nodes.WebServer, properties: {github_url: *text}}
    tosca.nodes.WebApplication.WordPress:
      derived_from: tosca.nodes.WebApplication
      properties: {admin_user: *string, admin_password: *string, db_host: *string}
      requirements:
        - database_endpoint: {capability: tosca.capabilities.Endpoint.Database, node: tosca.nodes.Database, relationship: tosca.relationships.ConnectsTo}
    tosca.nodes.network.FloatingIP:
      derived_from: tosca.nodes.Root
      properties: {floating_network: *string, floating_ip_address: *text, port_id: *text}
      requirements:
        - link: {capability: tosca.capabilities.Node, node: tosca.nodes.network.Port, relationship: tosca.relationships.DependsOn, occurrences: [0, 1]}
  policy_types:
    tosca.policies.Monitoring: *policy
    tosca.policies.Reservation: *policy

customary since 1.2:
  capability_types:
    tosca.capabilities.Container.Docker: {derived_from: tosca.capabilities.Compute}
