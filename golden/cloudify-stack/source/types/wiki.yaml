node_types:
  example.nodes.Wiki:
    derived_from: cloudify.nodes.WebServer
    interfaces:
      cloudify.interfaces.lifecycle:
        configure:
          implementation: scripts/configure.sh
          inputs:
            LISTEN: {default: {concat: [{get_attribute: [server, ip]}, ":", {get_property: [SELF, port]}]}}
            ADMIN_PASSWORD: {default: {get_secret: wiki_admin_password}}
