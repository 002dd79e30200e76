[(comment) (block_comment)] @comment

(class_definition name: (_) @name) @class
(object_definition name: (_) @name) @class
(trait_definition name: (_) @name) @class
(enum_definition name: (_) @name) @class
(package_object name: (_) @name) @class
(class_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)) @class
(object_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)) @class
(trait_definition (extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)) @class
(given_definition name: (_) @name) @scope

(function_definition name: (_) @name) @function
(val_definition pattern: (identifier) @name value: [(lambda_expression) (block) (indented_block) (case_block)]) @function
; It lends its name to the methods of an anonymous class.
(val_definition pattern: (identifier) @name) @scope

(call_expression function: [(identifier) (field_expression)] @callee)
(generic_function function: (_) @callee)
(instance_expression . [(type_identifier) @callee (stable_type_identifier) @callee (generic_type type: (_) @callee)])
(infix_expression left: (_) @receiver operator: (identifier) @call)

[(string) (interpolated_string)] @string
(interpolation) @hole

(import_declaration
  .
  (identifier) @import.module
  "." @import.module
  .
  [
    (identifier) @import.name
    (namespace_wildcard)
    (as_renamed_identifier name: (_) @import.name alias: (_) @import.alias)
    (namespace_selectors [(identifier) @import.name (_ name: (_) @import.name alias: (_) @import.alias)])
  ]
  .)
