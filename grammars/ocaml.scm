(comment) @comment

(module_definition (module_binding (module_name) @name body: [(structure) (functor)])) @class
(class_binding (class_name) @name) @class
(inheritance_definition class: (class_path) @base)

; The keyword before a binding is on its line.
(let_binding pattern: [(value_name) @name (parenthesized_operator (_) @name)] . (parameter)) @function
(let_binding pattern: (value_name) @name body: [(fun_expression) (function_expression) (let_expression)]) @function
(method_definition (method_name) @name) @function

(application_expression function: (value_path . (value_name) @call))
(value_path (module_path (module_name) @receiver .) (value_name) @call)
(method_invocation object: (_) @receiver (method_name) @call)

(string) @string
(quoted_string_content) @text

((open_module module: (module_path) @import.module) (#set! snake_case))
((module_binding (module_name) @import.alias body: (module_path) @import.module) (#set! snake_case))
