(comment) @comment

(class_statement . (simple_name) @name) @class
(class_statement . (simple_name) (simple_name) @base) @class
(enum_statement . (simple_name) @name) @class
(function_statement (function_name) @name) @function
(class_method_definition (simple_name) @name) @function

(command command_name: (command_name) @call)
(invokation_expression . [(variable) @receiver (type_literal (_) @receiver)] (member_name) @call)

(string_literal) @string
(expandable_string_literal [(variable) (sub_expression)] @hole)

((command (command_invokation_operator) @_dot command_name: (_) @import.file @ignore) (#eq? @_dot "."))
