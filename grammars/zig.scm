(comment) @comment

(variable_declaration . (identifier) @name [(struct_declaration) (enum_declaration) (union_declaration) (opaque_declaration)]) @class
; A function that returns a type is a generic class.
((function_declaration name: (_) @name type: (_) @_result body: (_)) @class (#eq? @_result "type"))
(function_declaration name: (_) @name body: (_)) @function
((test_declaration [(string (string_content) @name) (identifier) @name]) @function (#set! test))
((test_declaration) @function (#set! name "test") (#set! test))

(call_expression function: (_) @callee)

(string) @string
(multiline_string) @text

(variable_declaration
  .
  (identifier) @import.alias
  [
    (builtin_function (builtin_identifier) @_import (arguments (string) @import.file))
    (field_expression
      object: (builtin_function (builtin_identifier) @_import (arguments (string) @import.file))
      member: (_) @import.name)
  ]
  (#eq? @_import "@import")
  (#match? @import.file "\\.zig.$"))
(builtin_function (builtin_identifier) @_import (arguments) @ignore (#eq? @_import "@import"))
