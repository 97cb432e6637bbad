#!/bin/sh
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y apache2
case $RUNTIMES in
*'"php"'*) apt-get install -y libapache2-mod-php php-mysql ;;
esac
service apache2 restart
