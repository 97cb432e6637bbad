#!/bin/sh
set -eu
install -d -m 750 -g www-data /etc/crm
printf %s "$DB_HOST" >/etc/crm/db-host
printf %s "$DB_PASSWORD" >/etc/crm/db-password
rm -f /var/www/html/index.html
cat >/var/www/html/index.php <<'PHP'
<?php
$db = new mysqli(file_get_contents('/etc/crm/db-host'), 'crm', file_get_contents('/etc/crm/db-password'), 'crm');
echo $db->query('SELECT COUNT(*) FROM contacts')->fetch_row()[0], " contacts\n";
PHP
