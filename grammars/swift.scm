[(comment) (multiline_comment)] @comment

; An extension adds members and protocols to a type that is declared elsewhere.
((class_declaration name: (user_type) @name) @scope (#set! members))
(class_declaration name: (type_identifier) @name) @class
(protocol_declaration name: (type_identifier) @name) @class
(class_declaration (inheritance_specifier) @base) @class
(protocol_declaration (inheritance_specifier) @base) @class

(function_declaration "func" . _ @name body: (_)) @function
(init_declaration "init" @name body: (_)) @function
(deinit_declaration "deinit" @name) @function
(subscript_declaration "subscript" @name (computed_property)) @function
(property_declaration
  name: (pattern (simple_identifier) @name)
  [(computed_property) (willset_didset_block) (lambda_literal) (call_expression . (lambda_literal))]) @function
((function_declaration (modifiers (attribute (user_type) @_attribute))) @function
  (#eq? @_attribute "Test")
  (#set! test))

; The grammar also takes a subscript for a call.
(call_expression . (_) @callee . (call_suffix . [(value_arguments "(") (lambda_literal)]))
(constructor_expression constructed_type: (_) @callee)

[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @string
("\\(" @hole . (interpolated_expression) . ")" @hole)
(raw_str_interpolation) @hole

(import_declaration (identifier) @import.module)
