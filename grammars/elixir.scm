(comment) @comment
(unary_operator "@" (call target: (identifier) @_name (#any-of? @_name "doc" "moduledoc" "typedoc"))) @comment
(unary_operator "@" (call target: (identifier) @_name (#any-of? @_name "spec" "impl" "deprecated" "tag"))) @attribute
(unary_operator "@" (call target: (identifier) @_name
  (#any-of? @_name "spec" "type" "typep" "opaque" "callback" "macrocallback"))) @ignore
(unary_operator "@" (call target: (identifier) @ignore))

(call target: (identifier) @_keyword (arguments . (alias) @name)
  (#any-of? @_keyword "defmodule" "defprotocol" "defimpl")) @class
(call target: (identifier) @_keyword (arguments . (alias) @base) (#eq? @_keyword "use"))
(unary_operator "@" (call target: (identifier) @_name (arguments (alias) @base) (#eq? @_name "behaviour")))

(call
  target: (identifier) @_keyword
  (arguments
    .
    [
      (identifier) @name
      (call target: (identifier) @name @ignore)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name @ignore)] operator: "when")
    ])
  (#any-of? @_keyword "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate" "defn" "defnp")
  (#set! clauses)) @function
(call target: (identifier) @_keyword (arguments . (binary_operator operator: _ @name))
  (#any-of? @_keyword "def" "defmacro")
  (#not-eq? @name "when")
  (#set! clauses)) @function
(call target: (identifier) @_keyword (arguments . (string (quoted_content) @name)) (do_block)
  (#eq? @_keyword "test")
  (#set! test)) @function

((call target: (identifier) @call)
  (#not-match? @call "^(def\\w*|if|unless|case|cond|with|for|try|receive|quote|unquote|alias|import|require|use)$"))
(call target: (dot left: [(alias) (atom)] @receiver right: (identifier) @call))
; Without arguments, this is a field of a map.
(call target: (dot left: (identifier) @receiver right: (identifier) @call) (arguments))
(binary_operator operator: "|>" right: (identifier) @call)
(unary_operator "&" (binary_operator left: (identifier) @call operator: "/"))

[(string) (charlist) (sigil)] @string
(interpolation) @hole

(call target: (identifier) @_keyword
  (arguments
    .
    [(alias) @import.module @import.alias (dot left: (alias) @import.module right: (tuple (alias) @import.step @import.alias))]
    .)
  (#any-of? @_keyword "alias" "require")
  (#set! snake_case))
(call target: (identifier) @_keyword (arguments . (alias) @import.module (keywords (pair value: (alias) @import.alias)))
  (#any-of? @_keyword "alias" "require")
  (#set! snake_case))
(call target: (identifier) @_keyword (arguments . (alias) @import.module)
  (#any-of? @_keyword "import" "use")
  (#set! snake_case))
