// CodeMirror, as NiceGUI ships it, with the rules language's highlighting, completions and errors.
import * as CM from "nicegui-codemirror";

const PAUSE_MS = 120; // in the typing, before the text is sent
const WORD = "[\\p{L}\\p{N}]";
const BLANK = /\b(PILE|COUNTER|COLUMN)\b/;
const MOST_OFFERED = 40;

class Fault extends CM.WidgetType {
  constructor(words) {
    super();
    this.words = words;
  }
  eq(other) {
    return other.words === this.words;
  }
  toDOM() {
    return Object.assign(document.createElement("div"), { className: "fault", textContent: this.words });
  }
}

const setFaults = CM.StateEffect.define();
const faults = CM.StateField.define({
  create: () => CM.Decoration.none,
  update(marks, change) {
    const given = change.effects.find((effect) => effect.is(setFaults));
    if (!given) return marks.map(change.changes);
    const doc = change.state.doc;
    const ranges = given.value.flatMap(([number, words]) => {
      const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
      const under = CM.Decoration.widget({ widget: new Fault(words), block: true, side: 1 });
      return [CM.Decoration.line({ class: "faulty" }).range(line.from), under.range(line.to)];
    });
    return CM.Decoration.set(ranges, true);
  },
  provide: (field) => CM.EditorView.decorations.from(field),
});

function sortsOfWords(aids) {
  const sorts = new Map(aids.keywords.map((word) => [word, "keyword"]));
  for (const [sort, names] of Object.entries(aids.names)) {
    for (const name of names) sorts.set(name.toLowerCase(), sort);
  }
  return sorts;
}

function highlighting(aids) {
  const sorts = sortsOfWords(aids);
  const phrases = [...sorts.keys()].filter((name) => name.includes(" ")).sort((a, b) => b.length - a.length);
  const escaped = phrases.map((phrase) => `${phrase.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&")}s?`);
  const names = [...escaped, `${WORD}+`].join("|");
  const decorator = new CM.MatchDecorator({
    regexp: new RegExp(`(?<=^|\\s)#(?:\\s.*)?$|^[^\\s:#][^:#]*:|(?<!${WORD})(?:${names})(?!${WORD})`, "giu"),
    decoration([found]) {
      const word = found.toLowerCase();
      let sort = sorts.get(word) ?? sorts.get(word.replace(/s$/, "")) ?? sorts.get(`${word}s`);
      if (/^\d+$/.test(word)) sort = "number";
      if (word.endsWith(":")) sort = "head";
      if (word.startsWith("#")) sort = "note";
      if (BLANK.test(found) && !word.endsWith(":") && !word.startsWith("#")) sort = "blank";
      return sort ? CM.Decoration.mark({ class: `is-${sort}` }) : null;
    },
  });
  return CM.ViewPlugin.define(
    (view) => ({
      marks: decorator.createDeco(view),
      update(update) {
        this.marks = decorator.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

// Which sentences can stand on a line of the rules goes by the heading that it is under.
function sortOfLine(doc, line) {
  if (!/^\s/.test(line.text) && !line.text.includes(":")) return "margin";
  let head = line;
  while (head.number > 1 && !/^[^\s#]/.test(head.text)) head = doc.line(head.number - 1);
  if (/ has:/i.test(head.text)) return "declaration";
  if (/^winner/i.test(head.text)) return "winner";
  return /^(game|players|cards|dice|setting|assumed)\b/i.test(head.text) ? null : "step";
}

// The first blank in a sentence is left selected, so that typing a name fills it.
function insertSentence(view, completion, from, to) {
  const blank = BLANK.exec(completion.label);
  const end = from + completion.label.length;
  const selection = blank ? { anchor: from + blank.index, head: from + blank.index + blank[0].length } : { anchor: end };
  view.dispatch({ changes: { from, to, insert: completion.label }, selection, userEvent: "input.complete" });
}

function offerSentences(context, aids, sort) {
  const line = context.state.doc.lineAt(context.pos);
  const begun = context.matchBefore(/[^\s:;][^:;]*$|$/);
  const typed = begun.text.toLowerCase();
  if (context.pos < line.to || line.text.includes("#") || !(typed || context.explicit)) return null;
  const isAfterHead = sort === "lasting" && line.text.includes(":");
  const sentences = aids.sentences[isAfterHead ? "step" : sort === "rules" ? sortOfLine(context.state.doc, line) : sort];
  const fitting = (sentences ?? []).filter((each) => each.toLowerCase().startsWith(typed));
  if (fitting.some((each) => each.length === typed.length)) return null;
  return { from: begun.from, filter: false, options: fitting.map((label) => ({ label, apply: insertSentence })) };
}

// Nothing is offered for a word that is already whole, so that Enter starts a new line.
function offerNames(context, aids) {
  const begun = context.matchBefore(/[\p{L}\p{N}]+/u);
  const typed = begun?.text.toLowerCase();
  if (!typed || /\d/.test(typed) || (sortsOfWords(aids).has(typed) && !context.explicit)) return null;
  if (context.state.doc.lineAt(context.pos).text.includes("#")) return null;
  const options = Object.entries(aids.names).flatMap(([sort, names]) =>
    names.filter((name) => name.toLowerCase().startsWith(typed)).map((label) => ({ label, detail: sort })),
  );
  return { from: begun.from, filter: false, options: options.slice(0, MOST_OFFERED) };
}

export default {
  template: '<div class="editor"></div>',
  props: { text: String, sort: String, label: String, aids: Object, faults: Array, line: Number },
  watch: {
    aids() {
      this.view.dispatch({ effects: this.colours.reconfigure(this.highlighting()) });
    },
    faults() {
      this.view.dispatch({ effects: setFaults.of(this.faults) });
    },
  },
  mounted() {
    this.agreed = this.text; // what the server is taken to hold
    this.colours = new CM.Compartment();
    const sources = [
      { autocomplete: (context) => (this.aids ? offerSentences(context, this.aids, this.sort) : null) },
      { autocomplete: (context) => (this.aids ? offerNames(context, this.aids) : null) },
    ];
    const isFile = ["rules", "file"].includes(this.sort);
    this.view = new CM.EditorView({
      doc: this.text,
      parent: this.$el,
      extensions: [
        CM.basicSetup,
        CM.EditorView.lineWrapping,
        CM.indentUnit.of("  "),
        isFile ? CM.keymap.of([CM.indentWithTab]) : CM.EditorState.transactionFilter.of(this.onOneLine),
        CM.EditorState.languageData.of(() => sources),
        CM.EditorView.contentAttributes.of({ "aria-label": this.label }),
        CM.EditorView.domEventHandlers({ blur: () => this.send() }),
        CM.EditorView.updateListener.of((update) => update.docChanged && this.sendSoon()),
        this.colours.of(this.highlighting()),
        faults,
      ],
    });
    this.view.dispatch({ effects: setFaults.of(this.faults) });
    if (this.line) this.goTo(this.line);
  },
  beforeUnmount() {
    this.send();
    this.view.destroy();
  },
  methods: {
    highlighting() {
      return this.aids ? highlighting(this.aids) : [];
    },
    onOneLine: (change) => (change.newDoc.lines > 1 ? [] : change),
    sendSoon() {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.send, PAUSE_MS);
    },
    send() {
      clearTimeout(this.timer);
      const text = this.view.state.doc.toString();
      if (text !== this.agreed) this.$emit("typed", { text, seen: this.agreed });
      this.agreed = text;
    },
    // Text that was changed elsewhere. Typing that has not been sent is kept, and the server then finds the clash.
    offer(text, insists) {
      const old = this.view.state.doc.toString();
      if (old !== this.agreed && !insists) return;
      let same = 0;
      while (same < old.length && old[same] === text[same]) same++;
      this.agreed = text;
      const changes = { from: same, to: old.length, insert: text.slice(same) };
      this.view.dispatch({ changes, annotations: CM.Transaction.addToHistory.of(false) });
    },
    add(sentence) {
      const end = this.view.state.doc.length;
      const joint = end && !/[:;]\s*$/.test(this.view.state.doc.toString()) ? "; " : end ? " " : "";
      this.view.dispatch({ changes: { from: end, insert: joint } });
      insertSentence(this.view, { label: sentence }, end + joint.length, end + joint.length);
    },
    focus() {
      this.view.focus();
    },
    goTo(number) {
      const line = this.view.state.doc.line(Math.min(number, this.view.state.doc.lines));
      this.view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
      this.view.focus();
    },
  },
};
