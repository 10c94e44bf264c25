package main

// #cgo CFLAGS: -I${SRCDIR}/../..
// #cgo LDFLAGS: -L${SRCDIR}/../.. -lfourfold -Wl,-rpath,${SRCDIR}/../..
// #include <stdlib.h>
// #include "fourfold.h"
import "C"

import (
	"fmt"
	"log"
	"runtime"
	"unsafe"
)

func check(isFine bool) {
	if !isFine {
		log.Fatal(C.GoString(C.fourfold_last_error()))
	}
}

func main() {
	// The last error belongs to a thread, so the goroutine has to stay on one.
	runtime.LockOSThread()
	solver := C.fourfold_new(nil)
	check(solver != nil)
	defer C.fourfold_free(solver)

	position, request := C.CString("4453"), C.CString("connect4/move?moves=112233&engine=level:5")
	defer C.free(unsafe.Pointer(position))
	defer C.free(unsafe.Pointer(request))

	var column, score C.int
	check(C.fourfold_best_move(solver, position, &column) == C.FOURFOLD_OK)
	check(C.fourfold_score(solver, position, &score) == C.FOURFOLD_OK)
	fmt.Printf("best %d, score %d\n", column, score)

	answer := C.fourfold_ask(solver, request)
	defer C.fourfold_free_string(answer)
	fmt.Println(C.GoString(answer))
}
