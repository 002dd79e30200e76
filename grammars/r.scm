(comment) @comment

(binary_operator lhs: (extract_operator lhs: (_) @owner rhs: (_) @name) rhs: (function_definition)) @function
(binary_operator lhs: [(identifier) (string)] @name operator: ["<-" "<<-" "="] rhs: (function_definition)) @function
((binary_operator lhs: (identifier) @name rhs: (call function: (_) @_maker)) @class
  (#match? @_maker "(R6Class|setRefClass|ggproto|new_class)$"))
((binary_operator rhs: (call arguments: (arguments (argument name: (_) @_key value: (identifier) @base)))) @class
  (#eq? @_key "inherit"))
; The members of such a class, or of any list.
(call function: (identifier) @_list arguments: (arguments (argument name: (_) @name value: (function_definition)) @function)
  (#any-of? @_list "list" "ggproto"))
((call function: (identifier) @_setter arguments: (arguments . (argument value: (string) @name))) @function
  (#any-of? @_setter "setMethod" "setReplaceMethod"))

(call function: [(identifier) (namespace_operator)] @callee)
(call function: (extract_operator lhs: [(identifier) @receiver (call) @receiver (extract_operator rhs: (_) @receiver)] rhs: (identifier) @call))

(string) @string

(call function: (identifier) @_source arguments: (arguments . (argument value: (string) @import.file @ignore))
  (#eq? @_source "source"))
