#!/bin/sh
echo "${NAME}|${WORKERS}|${SHARE}|${VERBOSE}|${ZONES}|${TEAM}|${RETRIES}|${#TOKEN}"
