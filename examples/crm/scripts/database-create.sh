#!/bin/sh
set -eu
password=$(printf %s "$DB_PASSWORD" | sed "s/[\\\\']/\\\\&/g")
mariadb <<SQL
CREATE DATABASE IF NOT EXISTS $DB_NAME;
CREATE TABLE IF NOT EXISTS $DB_NAME.contacts (id SERIAL, name TEXT);
CREATE OR REPLACE USER crm IDENTIFIED BY '$password';
GRANT ALL ON $DB_NAME.* TO crm;
SQL
