# The English is the doc comments of the commands and their flags. `help-any` has the flags that several share.
