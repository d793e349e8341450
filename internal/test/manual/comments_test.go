package manual

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A constant or a variable may share the comment of its group, and a field that of its type.
func TestExportedNamesHaveComments(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(root, "*.go"))
	require.NoError(t, err)
	checked := 0
	check := func(name *ast.Ident, comments ...*ast.CommentGroup) {
		if name.IsExported() {
			checked++
			assert.True(t, slices.ContainsFunc(comments, func(c *ast.CommentGroup) bool { return c.Text() != "" }), "%s has no comment", name)
		}
	}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		require.NoError(t, err)
		ast.FileExports(file)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil || namesExportedType(decl.Recv.List[0].Type) {
					check(decl.Name, decl.Doc)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						check(spec.Name, spec.Doc, decl.Doc)
					case *ast.ValueSpec:
						for _, name := range spec.Names {
							check(name, spec.Doc, spec.Comment, decl.Doc)
						}
					}
				}
			}
		}
	}
	assert.Positive(t, checked)
}

func namesExportedType(receiver ast.Expr) bool {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}
