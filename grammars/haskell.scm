[(comment) (haddock)] @comment
(signature) @attribute

(data_type name: (_) @name) @class
(newtype name: (_) @name) @class
(class name: (_) @name) @class
(instance name: (_) @base patterns: (type_patterns . [(name) @name (parens (apply constructor: (name) @name))])) @scope

((function name: (_) @name) @function (#set! clauses))
((function . (infix operator: (_) @name)) @function (#set! clauses))
(bind name: (_) @name) @function

; A function is mostly passed or composed, rather than applied.
(apply function: (variable) @call)
(infix left_operand: (variable) @call operator: (operator) @_operator (#any-of? @_operator "$" "." "<$>" "=<<"))
(infix operator: (operator) @_operator right_operand: (variable) @call (#any-of? @_operator "." ">>="))
(infix_id (variable) @call)
(qualified module: (module (module_id) @receiver .) id: (variable) @call)

(string) @string

(import module: (_) @import.module alias: (_) @import.alias)
(import module: (_) @import.module)
