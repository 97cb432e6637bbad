#!/bin/sh
echo "web start"
