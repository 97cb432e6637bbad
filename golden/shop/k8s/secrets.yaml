apiVersion: v1
kind: Secret
metadata:
  name: web-host
  labels:
    app.kubernetes.io/name: web-host
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: shop
data:
  web-host.TOSCA_input_db_password: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5
---
apiVersion: v1
kind: Secret
metadata:
  name: db-host
  labels:
    app.kubernetes.io/name: db-host
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: shop
data:
  db-host.TOSCA_input_db_password: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5
