#!/bin/sh
echo "wiki on $LISTEN, with a password of ${#ADMIN_PASSWORD} characters"
