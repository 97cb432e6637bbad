heat_template_version: 2018-08-31
parameters:
  db_password: {type: string, hidden: true}
  count: {type: number}
  zones: {type: comma_delimited_list}
  public: {type: boolean, default: false}
resources:
  part: {type: lib/part.yaml}
outputs:
  all: {value: [{get_param: count}, {get_param: [zones, 1]}, {get_param: public}]}
  greeting: {value: {get_attr: [part, text]}}
  login: {value: {get_param: db_password}}
