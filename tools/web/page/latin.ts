// A large table, which is a file of its own as few players need it.

export { default as spell } from "any-ascii";
