apiVersion: v1
kind: Secret
metadata:
  name: server
  labels:
    app.kubernetes.io/name: server
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: blueprint
data:
  server.TOSCA_input_wiki_admin_password: b25seSBmb3IgdGhlIHRlc3Q=
