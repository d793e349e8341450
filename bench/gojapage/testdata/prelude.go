package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/djs-go/djs"
	"github.com/dop251/goja"
)

var ctx = context.Background()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func withGoja(block func(vm *goja.Runtime, err error)) { block(goja.New(), nil) }

func withDjs(block func(sandbox *djs.Sandbox, err error)) {
	sandbox, err := djs.New()
	check(err)
	block(sandbox, nil)
	check(sandbox.Close())
}
