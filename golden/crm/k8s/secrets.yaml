apiVersion: v1
kind: Secret
metadata:
  name: web-server-9499x9va
  labels:
    app.kubernetes.io/name: web-server-9499x9va
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: crm
data:
  web-server-9499x9va.TOSCA_input_db_password: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5
---
apiVersion: v1
kind: Secret
metadata:
  name: data-server-8tk72a27
  labels:
    app.kubernetes.io/name: data-server-8tk72a27
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: crm
data:
  data-server-8tk72a27.TOSCA_input_db_password: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5
