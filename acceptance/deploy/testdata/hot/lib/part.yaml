heat_template_version: 2018-08-31
outputs:
  text: {value: {get_file: greeting.txt}}
