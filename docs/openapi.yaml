openapi: 3.1.0
info:
  title: lode
  version: 0.1.0
  description: >-
    /api/v1 is OpenGrok's read API, and /api/lode is lode's own. Times are in milliseconds since 1970.
    Offsets and ranges count bytes from 0, and lines count from 1.
servers: [{url: /}, {url: /source}]
security: [{}, {token: []}]

paths:
  /api/v1/search:
    get:
      summary: Files that match every box, with their lines
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/defs"
        - $ref: "#/components/parameters/refs"
        - $ref: "#/components/parameters/path"
        - $ref: "#/components/parameters/hist"
        - $ref: "#/components/parameters/type"
        - {name: def, in: query, schema: {type: string}, description: "As defs"}
        - {name: symbol, in: query, schema: {type: string}, description: "As refs"}
        - {name: projects, in: query, schema: {type: array, items: {type: string}}, description: "Ignored by a server without projects"}
        - $ref: "#/components/parameters/start"
        - {name: maxresults, in: query, schema: {type: integer, minimum: 0}, description: "Files to give (125)"}
        - {name: maxhitsperfile, in: query, schema: {type: integer, minimum: 0}, description: "Lines to give from each; 0 for all"}
        - {name: sort, in: query, schema: {type: string}, description: "relevancy, fullpath or lastmodtime"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/OpenGrokResults"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/suggest:
    get:
      summary: Completions of the word at the caret, from the files that match the other boxes
      parameters:
        - {name: "projects[]", in: query, schema: {type: array, items: {type: string}}, description: "By default, all"}
        - $ref: "#/components/parameters/type"
        - {name: field, in: query, required: true, schema: {enum: [full, defs, refs, path, hist]}, description: "The box being typed in"}
        - {name: caret, in: query, schema: {type: integer, minimum: 0}, description: "In UTF-16 units; by default, the end"}
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/defs"
        - $ref: "#/components/parameters/refs"
        - $ref: "#/components/parameters/path"
        - $ref: "#/components/parameters/hist"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Suggestions"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/suggest/config:
    get:
      summary: How completion is set up
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, required: [enabled, maxResults]}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/file/content:
    get:
      summary: A file's text as UTF-8; its bytes, if it is not text or only application/octet-stream is accepted
      parameters:
        - $ref: "#/components/parameters/filePath"
      responses:
        "200":
          description: OK
          content: {text/plain: {}, application/octet-stream: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/file/genre:
    get:
      summary: PLAIN; or XREFABLE, for an archive or a compressed file
      parameters:
        - $ref: "#/components/parameters/filePath"
      responses:
        "200":
          description: OK
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/file/defs:
    get:
      summary: A file's definitions
      parameters:
        - $ref: "#/components/parameters/filePath"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/OpenGrokDefinition"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/list:
    get:
      summary: A folder's entries
      parameters:
        - $ref: "#/components/parameters/filePath"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/OpenGrokEntry"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/projects:
    get:
      summary: The names of the projects
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/projects/indexed:
    get:
      summary: Those that can be searched
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/groups:
    get:
      summary: The names of the groups
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/groups/{name}/allprojects:
    get:
      summary: A group's projects
      parameters:
        - $ref: "#/components/parameters/owner"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/projects/{name}/files:
    get:
      summary: A project's files
      parameters:
        - $ref: "#/components/parameters/owner"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/projects/{name}/repositories:
    get:
      summary: The folders of its repositories
      parameters:
        - $ref: "#/components/parameters/owner"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/projects/{name}/repositories/type:
    get:
      summary: git, if it has any
      parameters:
        - $ref: "#/components/parameters/owner"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/history:
    get:
      summary: The commits that changed a file or folder
      parameters:
        - $ref: "#/components/parameters/filePath"
        - {name: withFiles, in: query, schema: {type: boolean}, description: "List what each changed"}
        - $ref: "#/components/parameters/start"
        - {name: max, in: query, schema: {type: integer, minimum: 0}, description: "Commits to give (1000)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/OpenGrokHistory"}}}
        "204":
          description: It has no history
        default: {$ref: "#/components/responses/Error"}
  /api/v1/annotation:
    get:
      summary: The commit that last changed each line
      parameters:
        - $ref: "#/components/parameters/filePath"
        - $ref: "#/components/parameters/revision"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/OpenGrokAnnotation"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/system/indextime:
    get:
      summary: When the index last changed
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: string, pattern: '^\d{4}-.*\.\d{3}\+00:00$'}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/system/ping:
    get:
      summary: Nothing, as long as the server runs
      responses:
        "200":
          description: OK
        default: {$ref: "#/components/responses/Error"}
  /api/v1/system/version:
    get:
      summary: lode's version
      responses:
        "200":
          description: OK
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/search:
    get:
      summary: As `lode search`
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/defs"
        - $ref: "#/components/parameters/refs"
        - $ref: "#/components/parameters/path"
        - $ref: "#/components/parameters/hist"
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/in"
        - $ref: "#/components/parameters/project"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/branch"
        - $ref: "#/components/parameters/start"
        - {name: count, in: query, schema: {type: integer, minimum: 0}, description: "Files to give (25)"}
        - {name: lines, in: query, schema: {type: integer, minimum: 0}, description: "Matching lines to give from each (10)"}
        - {name: sort, in: query, schema: {enum: [relevance, path, modified]}, description: "By default, relevance"}
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/context"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Results"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/projects:
    get:
      summary: The projects, with their branches and the state of their mirrors
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Project"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/fetch:
    post:
      summary: Has mirrors fetched soon, and gives their names. For admins only
      parameters:
        - {name: project, in: query, schema: {type: string}, description: "By default, all"}
      responses:
        "202":
          description: Accepted
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/log:
    get:
      summary: The commits that changed a file or folder, newest first
      parameters:
        - $ref: "#/components/parameters/in"
        - $ref: "#/components/parameters/revision"
        - $ref: "#/components/parameters/start"
        - {name: count, in: query, schema: {type: integer, minimum: 0}, description: "Commits to give (25)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Log"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/blame:
    get:
      summary: Runs of lines, with the commit that last changed them
      parameters:
        - $ref: "#/components/parameters/file"
        - $ref: "#/components/parameters/revision"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/BlameSpan"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/diff:
    get:
      summary: The hunks of a unified diff
      parameters:
        - $ref: "#/components/parameters/file"
        - {name: from, in: query, schema: {type: string}, description: "A revision; by default, the last"}
        - {name: to, in: query, schema: {type: string}, description: "Another; by default, the file as it is"}
      responses:
        "200":
          description: OK
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/lines:
    get:
      summary: As `lode lines`
      parameters:
        - $ref: "#/components/parameters/file"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/defs"
        - $ref: "#/components/parameters/refs"
        - $ref: "#/components/parameters/path"
        - $ref: "#/components/parameters/hist"
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/context"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/File"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/grep:
    get:
      summary: As `lode grep`
      parameters:
        - $ref: "#/components/parameters/pattern"
        - $ref: "#/components/parameters/in"
        - $ref: "#/components/parameters/start"
        - {name: count, in: query, schema: {type: integer, minimum: 0}, description: "Matching lines to give (100)"}
        - {name: case, in: query, schema: {enum: [sensitive, insensitive, smart]}, description: "As -s, -i and -S"}
        - {name: literal, in: query, schema: {type: boolean}, description: "As -F"}
        - {name: word, in: query, schema: {type: boolean}, description: "As -w"}
        - {name: multiline, in: query, schema: {type: boolean}, description: "As -U"}
        - {name: invert, in: query, schema: {type: boolean}, description: "As -v"}
        - {name: glob, in: query, schema: {type: array, items: {type: string}}, description: "As -g"}
        - {name: type, in: query, schema: {type: array, items: {type: string}}, description: "As -t"}
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/context"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/GrepHits"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/status:
    get:
      summary: As `lode status`, and how far indexing has got
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/skipped:
    get:
      summary: As `lode status --skipped`
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Skipped"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/complete:
    get:
      summary: Completions of the word at the caret
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}, description: "A query, as far as it is typed"}
        - {name: caret, in: query, schema: {type: integer, minimum: 0}, description: "By default, the end"}
        - {name: count, in: query, schema: {type: integer, minimum: 0, maximum: 200}, description: "How many to give (10)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Completions"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/find:
    get:
      summary: Files whose paths hold some characters in order, the likeliest first
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}, description: "The characters"}
        - {name: count, in: query, schema: {type: integer, minimum: 0, maximum: 200}, description: "How many to give (10)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/FoundFile"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/outline:
    get:
      summary: A file's definitions
      parameters:
        - $ref: "#/components/parameters/file"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Definition"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/name:
    get:
      summary: A name's first definitions, and how many files refer to it
      parameters:
        - $ref: "#/components/parameters/name"
        - {name: file, in: query, schema: {type: string}, description: "Definitions in this file come first"}
        - {name: count, in: query, schema: {type: integer, minimum: 0, maximum: 200}, description: "How many to give (10)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Name"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/list:
    get:
      summary: A folder's entries
      parameters:
        - $ref: "#/components/parameters/in"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Entry"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/text:
    get:
      summary: A range of a file's lines
      parameters:
        - $ref: "#/components/parameters/revision"
        - $ref: "#/components/parameters/file"
        - {name: first, in: query, schema: {type: integer, minimum: 0}, description: "By default, 1"}
        - {name: last, in: query, schema: {type: integer, minimum: 0}, description: "By default, the end"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Text"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/ir/match:
    get:
      summary: As `lode ir match`
      parameters:
        - $ref: "#/components/parameters/pattern"
        - {name: types, in: query, schema: {type: boolean}, description: "As --types"}
        - $ref: "#/components/parameters/in"
        - $ref: "#/components/parameters/start"
        - {name: count, in: query, schema: {type: integer, minimum: 0}, description: "Hits to give (100)"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/PatternHits"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/ir/facts:
    get:
      summary: As `lode ir facts --json`
      parameters:
        - $ref: "#/components/parameters/file"
        - {name: function, in: query, schema: {type: string}, description: "Only this one"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Facts"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/ir/annotate:
    get:
      summary: As `lode ir annotate`
      parameters:
        - $ref: "#/components/parameters/file"
      responses:
        "200":
          description: OK
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/ir/cfg:
    get:
      summary: As `lode ir cfg`
      parameters:
        - $ref: "#/components/parameters/file"
        - {name: function, in: query, required: true, schema: {type: string}, description: "Its name"}
        - {name: svg, in: query, schema: {type: boolean}, description: "SVG rather than DOT"}
      responses:
        "200":
          description: OK
          content: {text/plain: {}, image/svg+xml: {}}
        default: {$ref: "#/components/responses/Error"}
  /api/lode/ir/value:
    get:
      summary: An IR name's type, uses and predecessors
      parameters:
        - $ref: "#/components/parameters/file"
        - $ref: "#/components/parameters/name"
        - {name: line, in: query, schema: {type: integer, minimum: 0}, description: "A line that has the name"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Value"}}}
        default: {$ref: "#/components/responses/Error"}
  /metrics/prometheus:
    get:
      summary: Metrics, in Prometheus's text format
      responses:
        "200":
          description: OK
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  responses:
    Error:
      description: 400 for a bad query or parameter, 401 without a token that is needed, 404 for a path that is not indexed or not allowed, 503 until there is an index
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  parameters:
    q: {name: q, in: query, schema: {type: array, items: {type: string}}, description: "A query"}
    full: {name: full, in: query, schema: {type: array, items: {type: string}}, description: "The same"}
    defs: {name: defs, in: query, schema: {type: array, items: {type: string}}, description: "A query whose terms are of the field defs"}
    refs: {name: refs, in: query, schema: {type: array, items: {type: string}}, description: "A query whose terms are of the field refs"}
    path: {name: path, in: query, schema: {type: array, items: {type: string}}, description: "A query whose terms are of the field path"}
    hist: {name: hist, in: query, schema: {type: array, items: {type: string}}, description: "A query whose terms are of the field hist"}
    type: {name: type, in: query, schema: {type: array, items: {type: string}}, description: "A query whose terms are of the field type"}
    filePath: {name: path, in: query, required: true, schema: {type: string}, description: "From the root, with or without a first slash"}
    file: {name: file, in: query, required: true, schema: {type: string}, description: "A path from the root"}
    in: {name: in, in: query, schema: {type: string}, description: "Only this folder or file"}
    name: {name: name, in: query, required: true, schema: {type: string}, description: "Exact, with its case"}
    pattern: {name: pattern, in: query, required: true, schema: {type: string}, description: "As on the command line"}
    revision: {name: revision, in: query, schema: {type: string}, description: "A commit, tag or branch"}
    project: {name: project, in: query, schema: {type: array, items: {type: string}}, description: "Only these projects"}
    group: {name: group, in: query, schema: {type: array, items: {type: string}}, description: "And those of these groups"}
    branch: {name: branch, in: query, schema: {type: string}, description: "This branch or tag, not the default one"}
    owner: {name: name, in: path, required: true, schema: {type: string}, description: "Of the project or group"}
    start: {name: start, in: query, schema: {type: integer, minimum: 0}, description: "Results to skip"}
    before: {name: before, in: query, schema: {type: integer, minimum: 0}, description: "As -B"}
    after: {name: after, in: query, schema: {type: integer, minimum: 0}, description: "As -A"}
    context: {name: context, in: query, schema: {type: integer, minimum: 0}, description: "As -C"}

  schemas:
    Error:
      type: object
      additionalProperties: false
      required: [message]
      properties:
        message: {type: string}
    OpenGrokResults:
      type: object
      additionalProperties: false
      required: [time, resultCount, startDocument, endDocument, results]
      properties:
        time: {type: integer}
        resultCount: {type: integer}
        startDocument: {type: integer}
        endDocument: {type: integer}
        results: {type: object, additionalProperties: {type: array, items: {$ref: "#/components/schemas/OpenGrokHit"}}}
    OpenGrokHit:
      type: object
      additionalProperties: false
      required: [line, lineNumber, tag]
      properties:
        line: {type: string, description: "HTML, with each match in <b>"}
        lineNumber: {type: string}
        tag: {type: [string, "null"]}
    Suggestions:
      type: object
      additionalProperties: false
      required: [time, suggestions, identifier, queryText, partialResult]
      properties:
        time: {type: integer}
        suggestions: {type: array, items: {$ref: "#/components/schemas/Suggestion"}}
        identifier: {type: string}
        queryText: {type: string}
        partialResult: {type: boolean}
    Suggestion:
      type: object
      additionalProperties: false
      required: [phrase, projects, score]
      properties:
        phrase: {type: string}
        projects: {type: array, items: {type: string}}
        score: {type: integer}
    OpenGrokDefinition:
      type: object
      additionalProperties: false
      required: [type, signature, text, symbol, line, namespace, lineStart, lineEnd]
      properties:
        type: {type: string}
        signature: {type: [string, "null"]}
        text: {type: string}
        symbol: {type: string}
        line: {type: integer}
        namespace: {type: [string, "null"]}
        lineStart: {type: integer}
        lineEnd: {type: integer}
    OpenGrokEntry:
      type: object
      additionalProperties: false
      required: [path, isDirectory, numLines, loc, date, size, description, pathDescription]
      properties:
        path: {type: string}
        isDirectory: {type: boolean}
        numLines: {type: [integer, "null"]}
        loc: {type: [integer, "null"], description: "The lines with more than white space and comments"}
        date: {type: integer}
        size: {type: [integer, "null"]}
        description: {type: "null"}
        pathDescription: {type: "null"}
    Results:
      type: object
      additionalProperties: false
      required: [query, hints, total, next, files, languages, folders, corrections]
      properties:
        query: {type: string, description: How the query was read}
        hints: {type: array, items: {type: string}}
        total: {type: integer}
        next: {type: [integer, "null"], description: "The start of the next page, if there is one"}
        files: {type: array, items: {$ref: "#/components/schemas/File"}}
        languages: {type: array, items: {$ref: "#/components/schemas/LanguageCount"}}
        folders: {type: array, items: {$ref: "#/components/schemas/FolderCount"}}
        corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}}
    File:
      type: object
      additionalProperties: false
      required: [path, language, lines, more, commits]
      properties:
        query: {type: string}
        path: {type: string}
        language: {type: string}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        more: {type: boolean, description: Whether matching lines were left out}
        commits: {type: array, items: {$ref: "#/components/schemas/Commit"}}
    Line:
      type: object
      additionalProperties: false
      required: [line, text, context, ranges, scope, kind]
      properties:
        line: {type: integer}
        text: {type: string}
        context: {type: boolean}
        ranges: {type: array, items: {type: array, items: {type: integer}}}
        scope: {type: [string, "null"]}
        kind: {type: [string, "null"]}
    LanguageCount:
      type: object
      additionalProperties: false
      required: [name, files]
      properties:
        name: {type: string}
        files: {type: integer}
    FolderCount:
      type: object
      additionalProperties: false
      required: [path, files]
      properties:
        path: {type: string}
        files: {type: integer}
    Correction:
      type: object
      additionalProperties: false
      required: [field, typed, words]
      properties:
        field: {type: string}
        typed: {type: string}
        words: {type: array, items: {type: string}}
    GrepHits:
      type: object
      additionalProperties: false
      required: [total, files, next, lines]
      properties:
        total: {type: integer}
        files: {type: integer}
        next: {type: [integer, "null"], description: "The start of the next page, if there is one"}
        lines: {type: array, items: {$ref: "#/components/schemas/GrepLine"}}
    GrepLine:
      type: object
      additionalProperties: false
      required: [path, line, text, context, ranges]
      properties:
        path: {type: string}
        line: {type: integer}
        text: {type: string}
        context: {type: boolean}
        ranges: {type: array, items: {type: array, items: {type: integer}}}
    Status:
      type: object
      additionalProperties: false
      required: [version, ready, step, done, total, files, lines, textSize, indexSize, updated, hasDefinitions, whyNoDefinitions, settingsProblem]
      properties:
        version: {type: string}
        ready: {type: boolean}
        step: {enum: [idle, indexing, merging, tagging]}
        done: {type: integer}
        total: {type: integer}
        files: {type: integer}
        lines: {type: integer}
        textSize: {type: integer}
        indexSize: {type: integer}
        updated: {type: integer}
        hasDefinitions: {type: boolean}
        whyNoDefinitions: {type: [string, "null"]}
        settingsProblem: {type: [string, "null"], description: For admins only}
    OpenGrokHistory:
      type: object
      additionalProperties: false
      required: [entries, start, count, total]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/OpenGrokCommit"}}
        start: {type: integer}
        count: {type: integer}
        total: {type: integer}
    OpenGrokCommit:
      type: object
      additionalProperties: false
      required: [revision, date, author, tags, message, files]
      properties:
        revision: {type: string}
        date: {type: integer}
        author: {type: string}
        tags: {type: [string, "null"]}
        message: {type: string}
        files: {type: array, items: {type: string}}
    OpenGrokAnnotation:
      type: object
      additionalProperties: false
      required: [revision, author, description, version]
      properties:
        revision: {type: string}
        author: {type: string}
        description: {type: string}
        version: {type: string}
    Project:
      type: object
      additionalProperties: false
      required: [name, groups, url, fetched, problem, branches]
      properties:
        name: {type: string}
        groups: {type: array, items: {type: string}}
        url: {type: [string, "null"]}
        fetched: {type: [integer, "null"]}
        problem: {type: [string, "null"]}
        branches: {type: array, items: {$ref: "#/components/schemas/Branch"}}
    Branch:
      type: object
      additionalProperties: false
      required: [name, folder]
      properties:
        name: {type: string}
        folder: {type: string}
    Commit:
      type: object
      additionalProperties: false
      required: [id, author, email, date, summary]
      properties:
        id: {type: string}
        author: {type: string}
        email: {type: string}
        date: {type: integer}
        summary: {type: string}
    Log:
      type: object
      additionalProperties: false
      required: [total, next, commits]
      properties:
        total: {type: integer}
        next: {type: [integer, "null"]}
        commits: {type: array, items: {$ref: "#/components/schemas/LogEntry"}}
    LogEntry:
      type: object
      additionalProperties: false
      required: [id, author, email, date, summary, message, tags, changes]
      properties:
        id: {type: string}
        author: {type: string}
        email: {type: string}
        date: {type: integer}
        summary: {type: string}
        message: {type: string}
        tags: {type: array, items: {type: string}}
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
    Change:
      type: object
      additionalProperties: false
      required: [kind, path, oldPath]
      properties:
        kind: {enum: [added, modified, deleted, renamed, copied]}
        path: {type: string}
        oldPath: {type: string}
    BlameSpan:
      type: object
      additionalProperties: false
      required: [line, count, commit]
      properties:
        line: {type: integer}
        count: {type: integer}
        commit: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Commit"}]}
    Skipped:
      type: object
      additionalProperties: false
      required: [path, reason]
      properties:
        path: {type: string}
        reason: {type: string}
    Completions:
      type: object
      additionalProperties: false
      required: [field, begin, end, words]
      properties:
        field: {type: string}
        begin: {type: integer}
        end: {type: integer}
        words: {type: array, items: {type: string}}
    FoundFile:
      type: object
      additionalProperties: false
      required: [path, marks]
      properties:
        path: {type: string}
        marks: {type: array, items: {type: integer}}
    Definition:
      type: object
      additionalProperties: false
      required: [name, kind, path, line, lastLine, scope, signature, text]
      properties:
        name: {type: string}
        kind: {type: string}
        path: {type: string}
        line: {type: integer}
        lastLine: {type: [integer, "null"]}
        scope: {type: [string, "null"]}
        signature: {type: [string, "null"]}
        text: {type: string}
    Name:
      type: object
      additionalProperties: false
      required: [definingFiles, referringFiles, definitions]
      properties:
        definingFiles: {type: integer}
        referringFiles: {type: integer}
        definitions: {type: array, items: {$ref: "#/components/schemas/Definition"}}
    Entry:
      type: object
      additionalProperties: false
      required: [path, kind, link, files, size, lines, modified]
      properties:
        path: {type: string}
        kind: {enum: [folder, text, compressed, archive, binary, link, special, unreadable]}
        link: {type: [string, "null"]}
        files: {type: integer}
        size: {type: integer}
        lines: {type: integer}
        modified: {type: integer}
    Text:
      type: object
      additionalProperties: false
      required: [total, first, lines]
      properties:
        total: {type: integer}
        first: {type: integer}
        lines: {type: array, items: {type: string}}
    PatternHits:
      type: object
      additionalProperties: false
      required: [total, files, next, hits]
      properties:
        total: {type: integer}
        files: {type: integer}
        next: {type: [integer, "null"], description: "The start of the next page, if there is one"}
        hits: {type: array, items: {$ref: "#/components/schemas/PatternHit"}}
    PatternHit:
      type: object
      additionalProperties: false
      required: [file, function, line, text, bindings]
      properties:
        file: {type: string}
        function: {type: string}
        line: {type: integer}
        text: {type: string}
        bindings: {type: object, additionalProperties: {type: string}}
    Facts:
      type: object
      additionalProperties: false
      required: [functions, problems]
      properties:
        functions: {type: array, items: {type: object}}
        problems: {type: array, items: {type: string}}
    Value:
      type: object
      additionalProperties: false
      required: [name, kind, type, line, role, uses, useLines, predecessors]
      properties:
        name: {type: string}
        kind: {type: string}
        type: {type: [string, "null"]}
        line: {type: [integer, "null"]}
        role: {type: [string, "null"]}
        uses: {type: integer}
        useLines: {type: array, items: {type: integer}}
        predecessors: {type: array, items: {$ref: "#/components/schemas/Predecessor"}}
    Predecessor:
      type: object
      additionalProperties: false
      required: [name, line]
      properties:
        name: {type: string}
        line: {type: integer}
