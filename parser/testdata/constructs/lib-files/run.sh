echo "$TITLE"
