apiVersion: v1
kind: Secret
metadata:
  name: db
  labels:
    app.kubernetes.io/name: db
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: stateful
data:
  db.POSTGRES_PASSWORD: Zm9yLXRlc3RzLW9ubHk=
