#!/bin/sh
echo "${NOTE}: ${PEERS}"
