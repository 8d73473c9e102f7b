// What assets/page/editor.js uses of its libraries.
export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
export { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
export { HighlightStyle, StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from '@codemirror/language';
export { setDiagnostics } from '@codemirror/lint';
export { searchKeymap } from '@codemirror/search';
export { EditorState } from '@codemirror/state';
export { EditorView, drawSelection, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from '@codemirror/view';
export { tags } from '@lezer/highlight';
export { zipSync } from 'fflate';
