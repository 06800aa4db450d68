$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  count: { type: integer, minimum: 1 }
  several: { type: integer, minimum: 2 }
  positive: { type: number, exclusiveMinimum: 0 }
  # These names become file names, so they hold nothing that could lead out of a folder.
  names: { type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$(?!\\n)" }
  list: { type: array, minItems: 1, uniqueItems: true }
  model:
    type: [integer, string, object]
    additionalProperties: false
    required: [name, directions, link]
    properties:
      name: { type: string, minLength: 1 }
      directions: { $ref: "#/$defs/list", items: { type: array, minItems: 1, items: { type: number } } }
      link: { type: string }
  outliers:
    type: [string, object]
    pattern: ^none$
    minProperties: 1
    maxProperties: 1
    additionalProperties: false
    properties:
      variance: { $ref: "#/$defs/positive" }
      mean: { type: number }
  replicated:
    type: object
    additionalProperties: false
    properties:
      replicates: { $ref: "#/$defs/several" }
      batch_size: { $ref: "#/$defs/count" }
type: object
additionalProperties: false
properties:
  seed: { type: integer }
  label: { type: string }
  style:
    type: object
    additionalProperties: false
    properties:
      formats: { type: array, uniqueItems: true, items: { enum: [png, pdf, svg] } }
      width: { $ref: "#/$defs/positive" }
      dpi: { $ref: "#/$defs/count" }
      font: { type: string }
      font_size: { $ref: "#/$defs/positive" }
      matplotlib: { type: object }
  data:
    type: object
    additionalProperties: false
    properties:
      downloads: { type: string }
      timeout: { $ref: "#/$defs/positive" }
  chapter5:
    type: object
    additionalProperties: false
    properties:
      kernels:
        type: array
        minItems: 1
        uniqueItems: true
        items: { type: string, $ref: "#/$defs/names" }
      resamples: { $ref: "#/$defs/several" }
      largest: { type: [integer, "null"], minimum: 6 }
  chapter10: { $ref: "#/$defs/replicated" }
  chapter12:
    type: object
    additionalProperties: false
    properties:
      replicates: { $ref: "#/$defs/several" }
  calibration:
    type: object
    additionalProperties: false
    properties:
      trials: { $ref: "#/$defs/several" }
      splits: { $ref: "#/$defs/several" }
      redraws: { $ref: "#/$defs/several" }
      witnessed: { $ref: "#/$defs/several" }
  hilbert:
    type: object
    additionalProperties: false
    properties:
      paths: { $ref: "#/$defs/several" }
      points: { $ref: "#/$defs/several" }
      studies: { $ref: "#/$defs/several" }
      repeats: { $ref: "#/$defs/several" }
  theorems:
    type: object
    additionalProperties: false
    properties:
      repeats: { $ref: "#/$defs/several" }
  league: { $ref: "#/$defs/replicated" }
  own_databases:
    type: object
    propertyNames: { $ref: "#/$defs/names" }
    additionalProperties: { type: string }
  own_designs:
    type: object
    propertyNames: { $ref: "#/$defs/names" }
    additionalProperties:
      type: object
      additionalProperties: false
      required: [grid]
      properties:
        replicates: { $ref: "#/$defs/several" }
        batch_size: { $ref: "#/$defs/count" }
        grid:
          type: object
          additionalProperties: false
          required: [models]
          properties:
            models: { $ref: "#/$defs/list", items: { $ref: "#/$defs/model" } }
            methods: { $ref: "#/$defs/list", items: { type: string } }
            sigma: { $ref: "#/$defs/list", items: { type: number, minimum: 0 } }
            n: { $ref: "#/$defs/list", items: { type: integer, minimum: 10 } }
            p: { $ref: "#/$defs/list", items: { $ref: "#/$defs/several" } }
            outliers: { $ref: "#/$defs/list", items: { $ref: "#/$defs/outliers" } }
            covariance: { $ref: "#/$defs/list", items: { enum: [classical, robust] } }
            C: { $ref: "#/$defs/list", items: { $ref: "#/$defs/positive" } }
            slices: { $ref: "#/$defs/list", items: { $ref: "#/$defs/several" } }
