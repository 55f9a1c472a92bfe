package model

import (
	"encoding/json"
	"strings"
)

// arguments is a JSON object whose shape each CLI decides.
type arguments map[string]json.RawMessage

// schema is as much of JSON Schema as it takes to invent valid arguments.
type schema struct {
	Type       json.RawMessage   `json:"type"`
	Enum       []json.RawMessage `json:"enum"`
	Properties map[string]schema `json:"properties"`
	Required   []string          `json:"required"`
	Items      *schema           `json:"items"`
}

// UnmarshalJSON reads forms that are not objects, such as true, as the empty schema.
func (s *schema) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type plain schema
	return json.Unmarshal(data, (*plain)(s))
}

// fill keeps the wanted arguments that the schema knows, and invents the other required ones.
func (s *schema) fill(wanted arguments) arguments {
	args := arguments{}
	for name, value := range wanted {
		if property, known := s.Properties[name]; known {
			args[name] = property.fillItems(value)
		}
	}
	for _, name := range s.Required {
		if property := s.Properties[name]; args[name] == nil {
			args[name] = property.invent()
		}
	}
	return args
}

func (s *schema) fillItems(value json.RawMessage) json.RawMessage {
	var objects []arguments
	if s.Items == nil || json.Unmarshal(value, &objects) != nil {
		return value
	}
	for i := range objects {
		objects[i] = s.Items.fill(objects[i])
	}
	return encode(objects)
}

func (s *schema) invent() json.RawMessage {
	if len(s.Enum) > 0 {
		return s.Enum[0]
	}
	switch s.typeName() {
	case "boolean":
		return encode(false)
	case "number", "integer":
		return encode(1)
	case "array":
		return json.RawMessage(`[]`)
	case "object":
		return encode(s.fill(nil))
	}
	return encode("mock")
}

func (s *schema) typeName() string {
	return strings.ToLower(strings.Trim(string(s.Type), `"`))
}
