(comment) @comment

; `function M.f()`, `function M:f()` and `M.f = function()` are all `M.f`.
(function_declaration name: (_) @name) @function
(assignment_statement (variable_list . name: (_) @name) (expression_list . value: (function_definition))) @function
(field name: (_) @name value: (function_definition)) @function
; So is a function inside a wrapper, such as `memoize(function() end)`.
(assignment_statement
  (variable_list . name: (_) @name .)
  (expression_list . value: (function_call (arguments (function_definition))))) @function
((chunk (return_statement (expression_list . (function_definition))) @function) (#set! name "default"))
; A table lends its name to its functions, also as the argument of a constructor.
(assignment_statement
  (variable_list . name: (_) @name)
  (expression_list . value: [(table_constructor) (function_call (arguments (table_constructor)))])) @scope
(field name: (_) @name value: (table_constructor)) @scope

((function_call name: (identifier) @call) (#not-eq? @call "require"))
(function_call name: (dot_index_expression table: (_) @receiver field: (_) @call))
(function_call name: (method_index_expression table: (_) @receiver method: (_) @call))

(string) @string

(assignment_statement
  (variable_list . name: (identifier) @import.alias)
  (expression_list
    .
    [
      (function_call name: (identifier) @_require (arguments . (string (string_content) @import.module) .))
      (dot_index_expression
        table: (function_call name: (identifier) @_require (arguments . (string (string_content) @import.module) .))
        field: (identifier) @import.name)
    ])
  (#eq? @_require "require"))
(function_call name: (identifier) @_require (arguments . (string (string_content) @import.module) @ignore .)
  (#eq? @_require "require"))
