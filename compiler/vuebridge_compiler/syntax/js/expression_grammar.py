"""Expressions. Arrow parameters are first read as expressions, so nothing is parsed twice."""

from mypy_extensions import i64, mypyc_attr

from . import kinds as k
from . import tokens as t
from . import words as w
from .jsx_grammar import JsxGrammar
from .nodes import NO_NODES, Node, without_casts


def _is_bare(node: Node, kind: i64) -> bool:
    return node.kind == kind and not node.has(k.PARENTHESIZED)


@mypyc_attr(acyclic=True)
class ExpressionGrammar(JsxGrammar):
    def __init__(self) -> None:
        super().__init__()
        # Where the branch after a `?` starts: there, `(a) : b => c` may not be one arrow function.
        self.branch_start: i64 = -1

    def expression(self) -> Node:
        start = self.start
        first = self.assignment()
        if self.token != t.COMMA:
            return first
        items = [first]
        while self.eat(t.COMMA):
            items.append(self.assignment())
        return self.list_node(k.SEQUENCE, start, items)

    def assignment(self) -> Node:
        self.descend()
        outer_height = self.height
        self.height = 0
        start = self.start
        is_yield = self.word == w.YIELD and (self.function_flags & k.GENERATOR) != 0
        node = self._yield() if is_yield else self._binary(0)
        if _is_bare(node, k.ARROW):
            pass
        elif self.token == t.QUESTION:
            node = self._conditional(start, node)
        elif self.token in (t.EQUALS, t.COMPOUND_ASSIGN):
            self.check_target(node, self.token == t.EQUALS)
            operator = self.take_text()
            node = self.node(k.ASSIGN, start, node, self.assignment())
            node.text = operator
        self.height = max(outer_height, self.height)
        self.depth -= 1
        return node

    def check_target(self, node: Node, may_destructure: bool) -> None:
        kind = without_casts(node).kind
        if kind == k.IDENTIFIER or (kind == k.MEMBER and not node.has(k.OPTIONAL)):
            return
        if not may_destructure or node.kind not in (k.ARRAY, k.OBJECT):
            self.fail("js-invalid-target", node.start, node.end)
            return
        for item in node.items:
            if item.kind != k.HOLE:
                target = item.second if item.kind == k.PROPERTY else item
                has_wrapper = target.kind in (k.SPREAD, k.ASSIGN)
                self.check_target(target.first if has_wrapper else target, may_destructure=True)

    def _yield(self) -> Node:
        start = self.start
        self.advance()
        delegates = not self.after_newline and self.eat(t.STAR)
        is_bare = not delegates and (
            self.at_statement_end()
            or self.token in (t.CLOSE_PAREN, t.CLOSE_BRACKET, t.COMMA, t.COLON)
        )
        node = self.node(k.YIELD, start, None if is_bare else self.assignment())
        node.flags = k.GENERATOR if delegates else 0
        return node

    def _conditional(self, start: i64, test: Node) -> Node:
        if self.typescript and self.peek()[0] in (t.COLON, t.COMMA, t.CLOSE_PAREN, t.EQUALS):
            return test  # An optional parameter, which the enclosing parentheses will read.
        self.advance()
        allowed = self.allows_in
        self.allows_in = True
        self.branch_start = self.start
        if_true = self.assignment()
        self.allows_in = allowed
        self.expect(t.COLON, ":")
        if_false = self.assignment()
        node = self.node(k.CONDITIONAL, start, test, if_true)
        node.c = if_false
        return node

    def _operator_precedence(self) -> i64:
        if self.token == t.NAME:
            word = self.word
            is_cast = self.typescript and word in (w.AS, w.SATISFIES) and not self.after_newline
            is_in = word == w.IN and (self.allows_in or self._ends_at_pipe())
            is_relation = is_in or word == w.INSTANCEOF
            return t.RELATION_LEVEL if is_cast or is_relation else 0
        if self.token in (t.LESS, t.GREATER):
            self.widen_angle()
        return 0 if self.token == t.PIPE and self._ends_at_pipe() else self.precedence

    def _ends_at_pipe(self) -> bool:
        return self.has_filters and not self.allows_in and self.function_depth == 0

    def filter_subject(self) -> Node:
        """Brackets turn `allows_in` back on, so it tells the outermost level."""
        self.has_filters, self.allows_in = True, False
        node = self.expression()
        self.has_filters, self.allows_in = False, True
        return node

    def arguments(self) -> list[Node]:
        return self._items(t.CLOSE_PAREN, ")", may_be_parameters=False)

    def _binary(self, floor: i64) -> Node:
        start = self.start
        node = self._unary()
        if _is_bare(node, k.ARROW):
            return node
        while True:
            precedence = self._operator_precedence()
            if precedence <= floor:
                return node
            self.grow()
            if self.word in (w.AS, w.SATISFIES):
                word_start = self.start
                word = self.take_text()
                node = self.node(k.CAST, start, node, self.type())
                node.text = word
                self.note_typed(word_start)
                continue
            operator = self.take_text()
            self.descend()
            right = self._binary(precedence - 1 if precedence == t.POWER_LEVEL else precedence)
            self.depth -= 1
            node = self.node(
                k.LOGICAL if precedence <= t.AND_LEVEL else k.BINARY, start, node, right
            )
            node.text = operator
            if node.kind == k.LOGICAL:
                self._check_mixing(node, node.first)
                self._check_mixing(node, right)

    def _check_mixing(self, node: Node, operand: Node) -> None:
        if _is_bare(operand, k.LOGICAL) and (operand.text == "??") != (node.text == "??"):
            self.fail("js-mixed-nullish", node.start, node.end)

    def _unary(self) -> Node:
        start = self.start
        token = self.token
        word = self.word
        kind: i64
        if token in (t.BANG, t.MINUS, t.PLUS, t.TILDE) or word in (w.TYPEOF, w.VOID, w.DELETE):
            kind = k.UNARY
        elif token == t.STEP:
            kind = k.UPDATE
        elif word == w.AWAIT and self.function_flags & k.ASYNC:
            kind = k.AWAIT
        elif token == t.LESS and self.typescript:
            return self._angle_start()
        else:
            return self._postfix()
        operator = self.take_text()
        self.descend()
        node = self.node(kind, start, self._unary())
        self.depth -= 1
        node.text = operator
        node.flags = k.PREFIX
        if kind == k.UPDATE:
            self.check_target(node.first, may_destructure=False)
        elif kind == k.AWAIT and self.function_depth == 0:
            self.awaits.append(node)
        return node

    def _angle_start(self) -> Node:
        """At `<` in TypeScript: a generic arrow function, a JSX element or a type assertion."""
        start = self.start
        arrow = self._generic_arrow(start, 0)
        if arrow is not None:
            return arrow
        if self.jsx:
            return self._postfix()
        self.descend()
        asserted = self.type_arguments()[0]
        node = self.node(k.CAST, start, self._unary(), asserted)
        node.text = "as"
        self.depth -= 1
        return node

    def _generic_arrow(self, start: i64, flags: i64) -> Node | None:
        position = self.start
        if position in self.dead_ends:
            return None
        checkpoint = self.checkpoint()
        self.type_parameters()
        parameters = self.parameters()
        self.return_annotation()
        if self.token == t.ARROW:
            return self._arrow(start, parameters, flags)
        self.dead_ends.add(position)
        self.rewind(checkpoint)
        return None

    def _postfix(self) -> Node:
        start = self.start
        node = self.subscripted()
        if self.token != t.STEP or self.after_newline:
            return node
        self.check_target(node, may_destructure=False)
        operator = self.take_text()
        node = self.node(k.UPDATE, start, node)
        node.text = operator
        return node

    def subscripted(self) -> Node:
        start = self.start
        node = self._primary()
        return node if _is_bare(node, k.ARROW) else self._subscripts(start, node, allows_calls=True)

    def _subscripts(self, start: i64, node: Node, allows_calls: bool) -> Node:
        chain: i64 = 0
        while True:
            token = self.token
            is_dot = token == t.DOT
            if token == t.QUESTION_DOT:
                chain = k.OPTIONAL
                self.advance()
                token = self.token
                is_dot = token not in (t.OPEN_BRACKET, t.OPEN_PAREN, t.LESS)
                flags = chain | k.PREFIX
            else:
                flags = chain
                if is_dot:
                    self.advance()
            if is_dot:
                if self.token != t.NAME and self.token != t.PRIVATE_NAME:
                    return self.expected("a name")
                name = self.take_text()
                node = self.node(k.MEMBER, start, node)
                node.text = name
            elif token == t.OPEN_PAREN and allows_calls:
                node = self._call(k.CALL, start, node, None)
            elif token == t.OPEN_BRACKET:
                self.advance()
                node = self.node(
                    k.MEMBER, start, node, self.bracketed_expression(t.CLOSE_BRACKET, "]")
                )
                flags |= k.COMPUTED
            elif token == t.BACKTICK:
                node = self.node(k.TAGGED, start, node, self.template(of_types=False))
            elif token == t.BANG and self.typescript and not self.after_newline:
                self.eat_typed(t.BANG)
                node = self.node(k.CAST, start, node)
            elif token == t.LESS and self.typescript:
                arguments = self._trial_type_arguments()
                if arguments is None:
                    return node
                if self.token == t.OPEN_PAREN and allows_calls:
                    node = self._call(k.CALL, start, node, arguments)
                else:
                    node = self.node(k.CAST, start, node, arguments)
            else:
                return node
            node.flags = flags
            self.grow()

    def _trial_type_arguments(self) -> Node | None:
        """Reads `<T>` unless the `<` turns out to be a comparison."""
        start = self.start
        if start in self.dead_ends:
            return None
        checkpoint = self.checkpoint()
        arguments = self.list_node(k.LIST, start, self.type_arguments())
        if not self.failed and self._may_follow_type_arguments():
            return arguments
        self.dead_ends.add(start)
        self.rewind(checkpoint)
        return None

    def _may_follow_type_arguments(self) -> bool:
        token = self.token
        if token in (t.OPEN_PAREN, t.BACKTICK):
            return True
        if token in (t.PLUS, t.MINUS, t.LESS, t.GREATER) or self.char_at(self.previous_end) == ord(
            "="
        ):
            return False
        if token == t.NAME:
            return self.after_newline or self.word in (w.AS, w.SATISFIES, w.IN, w.INSTANCEOF)
        starts_operand = t.PRIVATE_NAME <= token <= t.STRING or token in (
            t.OPEN_BRACKET,
            t.OPEN_BRACE,
            t.BANG,
            t.TILDE,
            t.STEP,
            t.SLASH,
        )
        return self.after_newline or not starts_operand

    def _call(self, kind: i64, start: i64, callee: Node, type_arguments: Node | None) -> Node:
        arguments = (
            self._items(t.CLOSE_PAREN, ")", may_be_parameters=False)
            if self.token == t.OPEN_PAREN
            else NO_NODES
        )
        node = self.node(kind, start, callee, type_arguments)
        node.items = arguments
        return node

    def _items(self, closer: i64, spelling: str, may_be_parameters: bool) -> list[Node]:
        """At an opening bracket: the comma-separated items up to and with `closer`."""
        self.advance()
        if self.eat(closer):
            return NO_NODES
        allowed = self.allows_in
        self.allows_in = True
        items: list[Node] = []
        while self.before(closer):
            start = self.start
            if closer == t.CLOSE_BRACE:
                item = self.object_member()
            elif closer == t.CLOSE_BRACKET and self.token == t.COMMA:
                item = Node(k.HOLE, start, start)
            else:
                is_spread = self.eat(t.ELLIPSIS)
                item = self.assignment()
                if may_be_parameters:
                    item = self.with_default(self.with_type(item))
                if is_spread:
                    item = self.node(k.SPREAD, start, item)
            items.append(item)
            self.separate(closer, spelling)
        self.allows_in = allowed
        self.expect(closer, spelling)
        return items

    def _primary(self) -> Node:
        token = self.token
        start = self.start
        if token == t.NAME:
            if self.word != w.NONE:
                return self._word()
            return self._name_or_arrow()
        if token == t.STRING:
            return self.take(k.STRING)
        if token == t.OPEN_PAREN:
            return self._parenthesized(start, None)
        if token == t.OPEN_BRACE:
            return self.list_node(
                k.OBJECT, start, self._items(t.CLOSE_BRACE, "}", may_be_parameters=False)
            )
        if token == t.OPEN_BRACKET:
            return self.list_node(
                k.ARRAY, start, self._items(t.CLOSE_BRACKET, "]", may_be_parameters=False)
            )
        if token in (t.NUMBER, t.BIGINT):
            return self.take(k.NUMBER if token == t.NUMBER else k.BIGINT)
        if token == t.BACKTICK:
            return self.template(of_types=False)
        if self.char_at(start) == ord("/"):
            self.scan_regex()
            return self.take(k.REGEX)
        if token == t.LESS and self.jsx:
            element = self.jsx_element()
            self.advance()
            return element
        if token == t.PRIVATE_NAME and self.peek()[1] == w.IN:
            return self.take(k.PRIVATE_NAME)
        return self.class_(0) if token == t.AT else self.expected("an expression")

    def _name_or_arrow(self) -> Node:
        name = self.take(k.IDENTIFIER)
        return self._arrow(name.start, [name], 0) if self.token == t.ARROW else name

    def _word(self) -> Node:
        word = self.word
        if word == w.THIS or word == w.SUPER:
            return self.take(k.KEYWORD)
        if word == w.TRUE or word == w.FALSE:
            return self.take(k.BOOLEAN)
        if word == w.NULL:
            return self.take(k.NULL)
        if word == w.FUNCTION:
            return self.function(self.start, 0)
        if word == w.CLASS:
            return self.class_(0)
        if word == w.NEW or word == w.IMPORT:
            return self._new_or_import()
        if word == w.ASYNC:
            return self._async()
        if w.is_reserved(word):
            return self.expected("an expression")
        name = self._name_or_arrow()
        if word == w.AWAIT and self.at_identifier() and not self.after_newline:
            self.fail("js-misplaced-await", name.start, name.end)
        return name

    def _new_or_import(self) -> Node:
        keyword = self.take(k.KEYWORD)
        if self.eat(t.DOT):
            keyword.text += "." + self.any_name().text
            keyword.end = self.previous_end
            return keyword
        if keyword.text == "import":
            return keyword if self.token == t.OPEN_PAREN else self.expected('"("')
        self.descend()
        callee = self._subscripts(self.start, self._primary(), allows_calls=False)
        self.depth -= 1
        # `new A<T>` has type arguments of its own, which `_subscripts` has given to `A`.
        if callee.kind == k.CAST and not callee.has(k.PARENTHESIZED) and callee.b is not None:
            return self._call(k.NEW, keyword.start, callee.operand, callee.b)
        return self._call(k.NEW, keyword.start, callee, None)

    def _async(self) -> Node:
        name = self._name_or_arrow()
        if name.kind == k.ARROW or self.after_newline:
            return name
        if self.word == w.FUNCTION:
            return self.function(name.start, k.ASYNC)
        if self.at_identifier() and self.peek()[0] == t.ARROW:
            return self._arrow(name.start, [self.identifier()], k.ASYNC)
        if self.token == t.OPEN_PAREN:
            return self._parenthesized(name.start, name)
        if self.token == t.LESS and self.typescript:
            return self._generic_arrow(name.start, k.ASYNC) or name
        return name

    def _parenthesized(self, start: i64, async_word: Node | None) -> Node:
        """A group, an arrow function, or a call of something named `async`."""
        is_branch = start == self.branch_start
        flags: i64 = 0 if async_word is None else k.ASYNC
        items = self._items(t.CLOSE_PAREN, ")", may_be_parameters=True)
        if self.token == t.ARROW:
            return self._arrow(start, items, flags, is_branch)
        if self.token == t.COLON and self.typescript and self.start not in self.dead_ends:
            colon = self.start
            checkpoint = self.checkpoint()
            self.return_annotation()
            if self.token == t.ARROW:
                arrow = self._arrow(start, items, flags)
                if not is_branch or self.token == t.COLON:
                    return arrow
            self.dead_ends.add(colon)
            self.rewind(checkpoint)
        if async_word is not None:
            call = self.node(k.CALL, start, async_word)
            call.items = items
            return call
        for item in items:
            is_typed = item.kind == k.TYPED or (
                item.kind == k.ASSIGN and item.first.kind == k.TYPED
            )
            if is_typed or item.kind == k.SPREAD:
                return self.expected('"=>"')
        if not items:
            return self.expected('"=>"')
        node = items[0] if len(items) == 1 else self.list_node(k.SEQUENCE, start, items)
        node.flags |= k.PARENTHESIZED
        return node

    def _arrow(
        self, start: i64, parameters: list[Node], flags: i64, is_branch: bool = False
    ) -> Node:
        """Parses an arrow function from its `=>` on."""
        for parameter in parameters:
            target = parameter
            while target.kind in (k.SPREAD, k.ASSIGN, k.TYPED):
                target = target.first
            if target.kind not in (k.IDENTIFIER, k.ARRAY, k.OBJECT):
                self.fail("js-invalid-target", target.start, target.end)
            self.check_target(target, may_destructure=True)
        self.advance()
        if is_branch or start == self.branch_start:
            self.branch_start = self.start
        outer = self.enter_function(flags)
        body = self.block() if self.token == t.OPEN_BRACE else self.assignment()
        self.leave_function(outer)
        node = self.node(k.ARROW, start, None, body)
        node.items = parameters
        node.flags = flags
        return node
