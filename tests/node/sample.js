// A small tree with something for every route and tool.

// The blocks of a function of IR that counts up to its argument, %n.
export const loopBody = `entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %i
`;

export const sample = {
  "src/list.c": `#include "list.h"

/* Returns the length of a list. */
int length(struct node *list) {
  int count = 0;
  for (; list; list = list->next) count++;
  return count;
}
`,
  "src/list.h": "struct node {\r\n  struct node *next;\r\n};\r\nint length(struct node *list);\r\n",
  "tools/use.py": "def main():\n    return length([]) < 1 and 'a & b'\n",
  "logo.bin": Buffer.from([0, 1, 2, 255]),
  "loop.ll": `define i32 @sum(i32 %n) {\n${loopBody}}\n`,
};
