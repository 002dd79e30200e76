((comment) @comment (#not-match? @comment "^#!"))

(function_definition name: (word) @name) @function

((command_name (word) @call) (#match? @call "^[\\w:-]+$"))
; A trap names the function that it runs.
(command name: (command_name) @_trap . argument: (word) @call (#eq? @_trap "trap"))

[(string) (raw_string) (ansi_c_string)] @string
(heredoc_body) @text
[(simple_expansion) (expansion) (command_substitution) (arithmetic_expansion)] @hole

(command name: (command_name) @_source . argument: (_) @import.file @ignore (#any-of? @_source "source" "."))
