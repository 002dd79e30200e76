(comment) @comment

; A category or a class extension adds members and protocols to a class that is declared elsewhere.
((class_implementation . (identifier) @name category: (_)) @scope (#set! members))
(class_implementation . (identifier) @name) @class
((class_interface . (identifier) @name) @scope (#set! members))
(class_interface . (identifier) @name superclass: (_) @base) @scope
(class_interface . (identifier) @name (parameterized_arguments (type_name) @base)) @scope

; A method is named by the first part of its selector.
(method_definition . (method_type) . (identifier) @name) @function
(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
  ]) @function

(message_expression receiver: (_) @receiver . method: (identifier) @call)
(call_expression function: (_) @callee)

(string_literal) @string

(preproc_include path: (string_literal) @import.file @ignore)
