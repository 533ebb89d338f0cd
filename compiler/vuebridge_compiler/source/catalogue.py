"""Every error and warning, by code. `{0}` and `{1}` stand for details from the source."""

from typing import Final, final


@final
class Entry:
    def __init__(self, severity: str, message: str, hint: str) -> None:
        self.severity = severity
        self.message = message
        self.hint = hint


def _error(message: str, hint: str = "") -> Entry:
    return Entry("error", message, hint)


def _warning(message: str, hint: str = "") -> Entry:
    return Entry("warning", message, hint)


CATALOGUE: Final = {
    # The file and its blocks.
    "no-blocks": _error("This file has neither a <template> nor a <script>."),
    "wrong-encoding": _error(
        "This file is not UTF-8 text; it looks like UTF-16.", "Save it as UTF-8."
    ),
    "duplicate-block": _error("A component can have only one <{0}>."),
    "functional-template": _error("Vue 3 has no <template functional>.", "Remove `functional`."),
    "vapor": _error(
        "This is a Vapor component, which vuebridge does not compile.",
        "Remove `vapor`, or use @vitejs/plugin-vue.",
    ),
    "src-with-setup": _error("No script of a component with <script setup> can have `src`."),
    "mixed-languages": _error("<script> and <script setup> have different `lang` attributes."),
    "style-vars": _error("Vue 3 has no <style vars>.", "Use v-bind() in the declarations."),
    "module-in-element": _error("A custom element cannot have a <style module>."),
    "needs-bundler": _error("{0} needs a bundler.", "Build this component with Vite."),
    "root-text": _warning(
        "Text outside the blocks is ignored.", "Move it into <template>, or into a comment."
    ),
    # Markup.
    "unfinished-tag": _error('The tag <{0} has no closing ">".'),
    "unclosed-element": _error("<{0}> opens here and is never closed.", "Add </{0}>."),
    "unopened-end-tag": _error("</{0}> closes nothing: no <{0}> is open."),
    "missing-end-tag-name": _error("This end tag has no name."),
    "stray-slash": _error('In a tag, "/" can only come right before ">".'),
    "unclosed-section": _error('This is never closed by "{0}".'),
    "unclosed-interpolation": _error('This interpolation is never closed by "{0}".'),
    "xml-only": _error('"{0}" is allowed only inside SVG or MathML.'),
    "attribute-name": _error("An attribute's name cannot have {0} here."),
    "duplicate-attribute": _error('The element already has "{0}".'),
    "missing-value": _error('"{0}=" has no value.'),
    "unclosed-value": _error('The value of "{0}" has no closing quote.'),
    "unquoted-value": _error(
        "A value without quotes cannot have {0} in it.", "Put the value in quotes."
    ),
    "side-effect-tag": _error(
        "A <{0}> inside a template is never run or applied.",
        "Move it to the top level of the file.",
    ),
    "html-nesting": _warning(
        "HTML does not allow <{0}> inside <{1}>.",
        "A browser moves it when it parses server-rendered HTML, and hydration then fails.",
    ),
    # Directives.
    "missing-directive-name": _error('"v-" needs the name of a directive after it.'),
    "unclosed-argument": _error(
        'This dynamic argument has no closing "]".',
        "It cannot have spaces in it; use a computed value.",
    ),
    "missing-expression": _error("v-{0} needs an expression."),
    "same-name-argument": _error(
        "v-bind can leave out its value only if its argument is a variable's name."
    ),
    "else-without-if": _error("v-{0} does not directly follow a v-if or a v-else-if."),
    "duplicate-branch-key": _error("An earlier branch of this v-if has the same key."),
    "for-syntax": _error('v-for must have the form "item in items".'),
    "key-inside-template": _error("With <template v-for>, the key belongs on the <template>."),
    "vnode-hook": _error(
        "Vue 3.4 removed the @vnode-* hooks.", "Write @vue:mounted for @vnode-mounted, and so on."
    ),
    "content-overridden": _error(
        "v-{0} would replace this element's children.", "Remove the children, or the directive."
    ),
    "misplaced-slot": _error(
        "v-slot belongs on a component, or on a <template> directly inside one."
    ),
    "mixed-slot-usage": _error(
        "The component has a v-slot of its own, so it cannot hold slot templates.",
        "Move that content into <template #default>.",
    ),
    "duplicate-slot": _error('The slot "{0}" is already filled.'),
    "extra-default-content": _error(
        "This content has no slot, since a <template> fills the default one."
    ),
    "directive-on-outlet": _error("A <slot> is no element, so this directive cannot apply to it."),
    "one-child": _error("<{0}> takes exactly one element or component."),
    "model-target": _error('v-model cannot assign to "{0}".', "Give it a variable or a property."),
    "model-on-scope-variable": _error(
        'v-model cannot assign to "{0}", which v-for or v-slot declares.',
        "Bind to a property, such as list[index].",
    ),
    "model-on-prop": _error(
        'v-model cannot assign to the prop "{0}".',
        "Use the ref that defineModel() returns, or emit an update.",
    ),
    "model-on-constant": _error('v-model cannot assign to the constant "{0}".', "Make it a ref."),
    "model-on-element": _error(
        "v-model does not work on <{0}>.",
        "It works on <input>, <select>, <textarea> and components.",
    ),
    "model-on-file": _error("v-model cannot set a file input.", "Listen to @change instead."),
    "model-argument": _error("v-model takes an argument only on a component."),
    "model-with-value": _error("v-model already sets this element's value.", "Remove the value."),
    "model-on-reactive": _warning(
        'v-model assigns to "{0}", so its `const` was compiled as `let`.', "Declare it with ref()."
    ),
    "teleport-target": _error('<Teleport> needs a "to" prop.'),
    "unsafe-attribute": _error('"{0}" cannot be written as an attribute\'s name.'),
    "transformed-name": _error("A transform left an element or an attribute without a name."),
    # Vue 2.
    "one-root": _error(
        "In Vue 2, a template has one root element.", "Wrap them in one, or join them with v-else."
    ),
    "replaced-block": _warning("This <{0}> is dropped, since a later one takes its place."),
    "many-roots": _warning("This root may render several elements, which Vue 2 cannot show."),
    "ignored-text": _warning("This text is outside any element that can show it, and is dropped."),
    "attribute-interpolation": _warning(
        'An interpolation in "{0}" is only text.', 'Bind the attribute, as in :{0}="value".'
    ),
    "key-without-element": _warning(
        "A key on <{0}> has no effect.", "Put it on the elements that are rendered."
    ),
    "list-without-key": _warning("A list of <{0}> components needs a key to keep their state."),
    "once-without-key": _warning("Inside a v-for that has no key, v-once has no effect."),
    "model-on-loop-alias": _warning(
        'v-model assigns to "{0}", which v-for declares, so the list does not change.',
        "Bind to a property, such as list[index].",
    ),
    "mixed-slot-syntax": _error("v-slot cannot stand beside `slot` or `slot-scope`."),
    "needs-vue-3": _error("{0} needs Vue 3."),
    # JavaScript and TypeScript.
    "js-expected": _error("Expected {0}."),
    "js-unexpected": _error("Unexpected {0}."),
    "js-unclosed": _error("This {0} is never closed."),
    "js-redeclared": _error('"{0}" is already declared.'),
    "js-invalid-target": _error("This cannot be assigned to."),
    "js-mixed-nullish": _error('"??" cannot be mixed with "||" or "&&" without parentheses.'),
    "js-misplaced-await": _error(
        '"await" works only in an async function, or at the top level of a script.'
    ),
    # Macros.
    "setup-export": _error(
        "<script setup> cannot export values.", "Export them from a plain <script> beside it."
    ),
    "import-conflict": _error('"{0}" is already imported from elsewhere.'),
    "macro-alias": _error("{0} is a macro, and cannot have another name."),
    "macro-import": _warning("{0} is a macro, and needs no import."),
    "duplicate-macro": _error("{0}() can be called only once."),
    "duplicate-model": _error('The model "{0}" is already defined.'),
    "type-and-argument": _error("{0}() takes a type or an argument, not both."),
    "slots-arguments": _error(
        "defineSlots() takes no arguments.", "Describe the slots with a type."
    ),
    "options-use": _error("defineOptions() takes no type, and returns nothing."),
    "options-key": _error("defineOptions() cannot declare {0}.", "Use define{1}()."),
    "defaults-arguments": _error(
        "withDefaults() takes a call of defineProps(), and then the defaults."
    ),
    "defaults-without-type": _error("withDefaults() works only on props that a type declares."),
    "defaults-with-destructure": _warning(
        "Props destructured from withDefaults() are not reactive.",
        "Drop withDefaults(), and put the defaults in the pattern.",
    ),
    "default-type": _error('The default of "{0}" is not of its type, {1}.'),
    "destructure-forbidden": _error('The option propsDestructure is "error", which forbids this.'),
    "destructure-pattern": _error(
        "Props cannot be destructured with a computed key or a nested pattern."
    ),
    "destructured-write": _error('"{0}" is a prop, and cannot be assigned to.'),
    "destructured-watch": _error(
        '{1}() would get the value that the prop "{0}" has now, and miss its changes.',
        "Pass () => {0}.",
    ),
    "hoisted-reference": _error(
        '{1}() runs before setup, where "{0}" does not exist yet.',
        "Import it, or declare it in a plain <script>.",
    ),
    "emits-mixed": _error("The type of defineEmits() has both call signatures and properties."),
    # Types.
    "type-import": _error(
        'No types were found for "{0}".',
        "Check the path, the `paths` in tsconfig.json, and that the package is installed.",
    ),
    "type-file-syntax": _error("An imported file does not parse: {0}"),
    "type-name": _error(
        'The type "{0}" was not found.',
        "To leave out its members, put /* @vue-ignore */ before it.",
    ),
    "type-shape": _error(
        'The members of "{0}" cannot be worked out.',
        "To leave them out, put /* @vue-ignore */ before it.",
    ),
    "type-keys": _error('"{0}" is not a finite set of keys.'),
    "type-computed-key": _error("This key is computed, so its name is not known."),
    # Styles.
    "css-unclosed": _error("This {0} is never closed."),
    "css-unexpected": _error('"{0}" is neither a declaration nor a rule.'),
    "css-deep-combinator": _warning("{0} as a combinator is deprecated.", "Write :deep(selector)."),
    "css-global-drops": _warning(
        "{0}() replaces the whole selector, so the rest of it is dropped.",
        "Put all of the selector inside {0}().",
    ),
    "css-global-kept": _warning(
        "{0}() is left as it is after a list that holds :deep(), so browsers ignore this rule.",
        "Give {0}() a rule of its own.",
    ),
    "css-selector-list": _warning(
        "{0}() uses only the first selector of a list.", "Write {0}() once for each."
    ),
    # Limits.
    "limit-size": _error("This file is over the limit of {0} characters."),
    "limit-nesting": _error("This is nested beyond the limit of {0} levels."),
    "limit-chain": _error("This expression is over the limit of {0} chained operations."),
    "limit-output": _error("The code for this would be over the limit on repeated output."),
    "limit-type-depth": _error(
        "This type refers to itself, or is deeper than the limit of {0} levels."
    ),
    "limit-type-steps": _error("Expanding this type takes more than the limit of {0} steps."),
}
