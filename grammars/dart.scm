[(comment) (documentation_comment)] @comment
(annotation) @attribute

(class_definition name: (identifier) @name) @class
(mixin_declaration (identifier) @name) @class
(enum_declaration name: (identifier) @name) @class
(extension_declaration name: (identifier) @name) @class
(extension_type_declaration name: (identifier) @name) @class
; A name in lower case is the prefix of an import.
((class_definition
  [
    (superclass [(type_identifier) @base (mixins (type_identifier) @base)])
    (interfaces (type_identifier) @base)
  ]) @class
  (#not-match? @base "^[a-z]"))
(mixin_declaration (type_identifier) @base) @class

; A body follows its signature. A constructor's name is its last: `Cart` of `Cart()`, and `empty` of `Cart.empty()`.
(program
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @function
  .
  (function_body) @function)
((method_signature
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (operator_signature "operator" . _ @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ]) @function
  .
  (function_body) @function)
(declaration
  [
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  ]) @function
(static_final_declaration . (identifier) @name . (function_expression)) @function
(initialized_identifier . (identifier) @name . (function_expression)) @function

(arguments) @arguments

(string_literal) @string
(template_substitution) @hole

(import_specification (configurable_uri (uri) @import.file) "as" . (identifier) @import.alias
  (#not-match? @import.file "^.dart:"))
((uri) @import.file (#not-match? @import.file "^.dart:"))
(uri) @ignore
