[(line_comment) (block_comment)] @comment
; A string that stands by itself documents the definition below it.
(source_file (string_literal) @comment)
(module_definition (string_literal) @comment)

(struct_definition
  (type_head
    [
      (identifier) @name
      (parametrized_type_expression . (identifier) @name)
      (binary_expression
        .
        [(identifier) @name (parametrized_type_expression . (identifier) @name)]
        [(identifier) @base (field_expression) @base (parametrized_type_expression . (_) @base)]
        .)
    ])) @class

; An object that is called has the name of its type.
(function_definition
  (signature (call_expression . (parenthesized_expression (typed_expression (identifier) @name .))))) @function
; A head is a call, perhaps with a result type and a `where`.
(function_definition
  (signature
    [
      (call_expression . (_) @name @ignore)
      (_ . (call_expression . (_) @name @ignore))
      (where_expression . (_ . (call_expression . (_) @name @ignore)))
    ])) @function
(macro_definition (signature (call_expression . (_) @name @ignore))) @function
(assignment
  .
  [
    (call_expression . (_) @name @ignore)
    (typed_expression . (call_expression . (_) @name @ignore))
    (where_expression . [(call_expression . (_) @name @ignore) (_ . (call_expression . (_) @name @ignore))])
  ]) @function
(assignment . (identifier) @name (arrow_function_expression) .) @function

(call_expression . [(identifier) @call (field_expression value: (_) @receiver (identifier) @call)])
(broadcast_call_expression . (identifier) @call)
(macro_identifier (identifier) @call)

(string_literal) @string
(string_interpolation) @hole

(call_expression . (identifier) @_include (argument_list . (string_literal) @import.file @ignore .)
  (#eq? @_include "include"))
(using_statement [(identifier) (scoped_identifier) (import_path)] @import.module)
(import_statement [(identifier) (scoped_identifier) (import_path)] @import.module @import.alias)
(selected_import . (_) @import.module (identifier) @import.name)
