apiVersion: v1
kind: Secret
metadata:
  name: orders-api-146wh6rc
  labels:
    app.kubernetes.io/name: orders-api-146wh6rc
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
data:
  orders-api-146wh6rc.API_TOKEN: dDBrZW4tZm9yLXRlc3Rz
