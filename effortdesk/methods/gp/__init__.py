from effortdesk.methods.contract import Method

METHODS: tuple[Method, ...] = ()
