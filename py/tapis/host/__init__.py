"""The `tapis` command. It runs on the computer and is never sent to the browser."""
